"""The configured accounts, by the id that Meta's webhook gives them."""

from bot.home.settings import Account, Settings


def accounts_by_id(settings: Settings) -> dict[str, Account]:
    return {account.id: account for account in settings.brand.accounts}


def account_label(settings: Settings, account_id: str) -> str:
    """Two platforms may share a name."""
    account = accounts_by_id(settings).get(account_id)
    return f"{account.name} ({account.platform.title()})" if account else account_id
