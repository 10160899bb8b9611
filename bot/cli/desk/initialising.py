"""`dmdesk init`: the two settings files, to be filled in."""

import json
import re
import secrets
from contextlib import closing
from pathlib import Path

from bot.cli.display import plain, print_rows
from bot.home.database import open_store
from bot.home.errors import UserError
from bot.home.settings import SECRETS_FILE, SETTINGS_FILE, Settings
from knowledge.history.accounts import account_names

SETTINGS = """\
# docs/running/serving.md explains every setting.
mode = "suggest"  # agents send every reply; the others are "earned" and "auto"
# retention_days = 365  # customers' words are then erased, and their facts stay

# [office]
# timezone = "Europe/London"
# hours = { mon-fri = "09:00-17:30" }

# [shop.my_brand]  # under the account's name; docs/guide/shops.md has the credentials
# platform = "shopify"
# url = "https://shop.example"

# [slack]
# agents = ["U012AB3CD"]  # who may click; without it, all in the channel but guests
"""
ACCOUNT = """
[[accounts]]
name = {name}  # its name in the imported history
platform = "{platform}"
id = "{id}"  # entry.id in Meta's webhook
token_env = "{token_env}"  # the variable in dmdesk.env that holds its access token
# comments = true  # answer questions under its posts, privately
"""
SECRETS = """\
# docs/running/going-live.md says where each of these is found. The environment takes precedence.
DMDESK_META_APP_ID=
DMDESK_META_APP_SECRET=
DMDESK_META_VERIFY_TOKEN={verify_token}
{tokens}
DMDESK_SLACK_BOT_TOKEN=
DMDESK_SLACK_APP_TOKEN=
DMDESK_SLACK_CHANNEL=

DMDESK_CONSOLE_PASSWORD={password}
"""


def initialise(settings: Settings, name: str | None, ids: dict[str, str | None]) -> None:
    """`ids` are by platform. A file that exists is left as it is."""
    given = {platform: id_ for platform, id_ in ids.items() if id_ is not None}
    for platform, id_ in given.items():
        if not re.fullmatch("[0-9]+", id_):
            raise UserError(f"--{platform} takes the account's numeric id, not {id_!r}.")
    home, name = settings.env.home, name or _only_account(settings)
    accounts = "".join(_account(name, *each) for each in given.items())
    example = re.sub(r"(?m)^(?=.)", "# ", _account(name, "instagram", "17840001"))
    own = [account.token_env for account in settings.brand.accounts]
    variables = dict.fromkeys(own or map(_token_variable, given or ["instagram"]))
    tokens = "".join(f"{variable}=\n" for variable in variables)
    blanks = SECRETS.format(
        verify_token=secrets.token_urlsafe(), password=secrets.token_urlsafe(), tokens=tokens
    )
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    _write_new(home / SETTINGS_FILE, SETTINGS + (accounts or example))
    _write_new(home / SECRETS_FILE, blanks)
    print_rows(
        [("Next", plain("Fill them in (docs/running/going-live.md), then run `dmdesk doctor`."))]
    )


def _only_account(settings: Settings) -> str:
    with closing(open_store(settings)) as store:
        names = account_names(store)
    if len(names) > 1:
        raise UserError(f"Name the account with --account. This home has: {', '.join(names)}.")
    return names[0] if names else "my_brand"


def _account(name: str, platform: str, id_: str) -> str:
    quoted = json.dumps(name, ensure_ascii=False)
    return ACCOUNT.format(
        name=quoted, platform=platform, id=id_, token_env=_token_variable(platform)
    )


def _token_variable(platform: str) -> str:
    return f"{platform.upper()}_ACCESS_TOKEN"


def _write_new(path: Path, text: str) -> None:
    if is_new := not path.exists():
        path.touch(0o600)
        path.write_text(text, "utf-8")
    print_rows([("Wrote" if is_new else "Kept", plain(str(path)))])
