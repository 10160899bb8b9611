"""Which account a command is for."""

from bot.errors import UserError


def choose_account(known: list[str], named: str | None) -> str:
    """With no history at all, any name will do: every question is then handed off."""
    if not known or named in known:
        return named or ""
    if named is None and len(known) == 1:
        return known[0]
    problem = f"There is no account {named!r}" if named else "Name the account with --account"
    raise UserError(f"{problem}. This home has: {', '.join(known)}.")
