"""The configured accounts, by the id that Meta's webhook gives them."""

from bot.settings import Account, Settings


def accounts_by_id(settings: Settings) -> dict[str, Account]:
    return {account.id: account for account in settings.brand.accounts}
