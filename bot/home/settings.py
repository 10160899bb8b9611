"""A brand's settings: secrets and addresses from the environment, the rest from dmdesk.toml."""

import os
import re
import tomllib
from collections.abc import Callable, Collection
from datetime import UTC, datetime, time
from pathlib import Path
from typing import Annotated, Literal, Self
from urllib.parse import urlsplit
from zoneinfo import available_timezones

from babel.core import get_global
from babel.numbers import list_currencies
from dotenv import dotenv_values
from platformdirs import user_cache_path, user_data_path
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    SecretStr,
    ValidationError,
    model_validator,
)
from pydantic_settings import BaseSettings, SettingsConfigDict

from bot.home.errors import UserError
from bot.home.office import Office
from bot.home.sentences import DISCLOSURE, checked
from knowledge.topics.phrasebook import Phrasebook

SETTINGS_FILE = "dmdesk.toml"
SECRETS_FILE = "dmdesk.env"
ANY_CASE = BeforeValidator(lambda keyword: str(keyword).lower())
LOOPBACK = re.compile(r"127(?:\.\d{1,3}){3}")
_FROM_THE_FILE: dict[str, str] = {}


class Account(BaseModel):
    """One inbox on one platform."""

    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True)

    name: str
    platform: Annotated[Literal["instagram", "messenger"], ANY_CASE]
    id: str
    token_env: str
    # The node that messages are posted to, where it is not `id`: the linked Page's id for an
    # Instagram account that is connected through Facebook Login.
    send_id: str | None = None
    graph_url: str | None = None
    human_agent: bool = False
    comments: bool = False
    slack_channel: str | None = None
    office: Office | None = None

    @property
    def own_ids(self) -> set[str]:
        """Those under which it writes."""
        return {self.id, self.send_id or self.id}


class Slack(BaseModel):
    """`agents` are the member ids of those who may act. With none, all but guests may."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    agents: tuple[str, ...] = ()
    posts_per_minute: int = Field(default=60, ge=1)
    updates_per_minute: int = Field(default=50, ge=1)


class Earned(BaseModel):
    """The error rate that a topic must be shown to stay under, and the share that agents check."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    error_limit: float = Field(default=0.05, ge=0.001, le=0.2)
    audit_share: float = Field(default=0.1, ge=0.01, le=1)


class Backups(BaseModel):
    """Those that `serve` makes in the home. With `keep` 0 it makes none."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    keep: int = Field(default=7, ge=0, le=100)
    every_hours: float = Field(default=24, ge=1, le=24 * 31)


def _without_placeholders(text: str) -> str:
    if found := re.search(r"\{\w*\}", text):
        raise ValueError(f"it takes no placeholder, so {found[0]} would be sent as it stands")
    return text


Plain = Annotated[str, AfterValidator(_without_placeholders)]
Sentences = Annotated[dict[str, str], AfterValidator(checked)]


class Wording(BaseModel):
    """An account's own words around a reply. What is not set is learned; "" is none."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    greeting: Plain | None = Field(default=None, max_length=100)
    sign_off: Plain | None = Field(default=None, max_length=100)
    sentences: Sentences = {}


def _known(kind: str, example: str, known: Callable[[], Collection[str]]) -> AfterValidator:
    """Takes any letter case, and gives the usual one."""

    def check(text: str) -> str:
        if usual := next((each for each in known() if each.lower() == text.strip().lower()), None):
            return usual
        raise ValueError(f"{text!r} is no {kind}. Write it like {example}")

    return AfterValidator(check)


def _countries() -> list[str]:
    return [code for code in get_global("territory_currencies") if code.isalpha()]


Currency = Annotated[str, _known("currency's code", "GBP", list_currencies)]


class Region(BaseModel):
    """An account's locale. What is not set is learned from its history."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    currency: Currency | None = None
    home: Annotated[str, _known("country's code", "GB", _countries)] | None = None
    timezone: Annotated[str, _known("time zone", "Europe/London", available_timezones)] | None = (
        None
    )


def _shop_address(text: str) -> str:
    parts = urlsplit(text.strip())
    is_loopback = parts.hostname in ("localhost", "::1") or LOOPBACK.fullmatch(parts.hostname or "")
    if not (
        parts.hostname and (parts.scheme == "https" or (parts.scheme == "http" and is_loopback))
    ):
        raise ValueError("write the shop's address like https://shop.example")
    if parts.username or parts.query or parts.fragment:
        raise ValueError("the shop's address has no credentials or query in it")
    return parts.geturl().rstrip("/")


class Shop(BaseModel):
    """Each `_env` names a variable. Shopify takes a token, or an app's key and secret."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    platform: Annotated[Literal["shopify", "woocommerce"], ANY_CASE]
    url: Annotated[str, AfterValidator(_shop_address)]
    currency: Currency | None = None
    token_env: str | None = None
    key_env: str | None = None
    secret_env: str | None = None
    webhook_secret_env: str | None = None
    sync_minutes: float = Field(default=5, ge=1, le=12 * 60)

    @property
    def has_credentials(self) -> bool:
        return bool(self.token_env or self.key_env)

    @model_validator(mode="after")
    def _credentials_are_whole(self) -> Self:
        if self.token_env and (self.key_env or self.platform != "shopify"):
            raise ValueError("token_env is for Shopify, in place of key_env and secret_env")
        if not self.token_env and bool(self.key_env) != bool(self.secret_env):
            raise ValueError("key_env and secret_env go together")
        return self


class Brand(BaseModel):
    """The content of dmdesk.toml."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    mode: Annotated[Literal["suggest", "auto", "earned"], ANY_CASE] = "suggest"
    conflict_days: int = Field(default=14, ge=0, le=36500)
    max_age_days: int = Field(default=180, ge=1, le=36500)
    reader: Path | None = None  # a folder that train.py wrote; a relative path starts at the home
    disclosure: Plain = Field(default=DISCLOSURE.usual, min_length=10, max_length=200)
    sentences: Sentences = {}
    burst_seconds: float = Field(default=3, ge=0, le=60)
    messages_per_minute: int = Field(default=30, ge=1)
    hand_back_hours: float = Field(default=24, gt=0, le=24 * 365)
    reminder_hours: float = Field(default=2, ge=0, lt=24)
    # Meta delivers an event again for up to 36 hours, and a card can be answered for 7 days.
    retention_days: Annotated[int, Field(ge=7, le=36500)] | Literal[False] | None = None
    backups: Backups = Backups()
    instant_replies: tuple[str, ...] = ()
    app_secret_proof: bool = False
    office: Office | None = None
    earned: Earned = Earned()
    digest_at: time | Literal[False] = time(9)
    weekly_report: bool = True
    slack: Slack = Slack()
    voice: dict[str, Wording] = {}
    locale: dict[str, Region] = {}
    shop: dict[str, Shop] = {}
    product_links: bool = True
    accounts: tuple[Account, ...] = ()

    def phrasebook(self, account: str) -> Phrasebook:
        escaped = self.disclosure.replace("{", "{{").replace("}", "}}")
        own = self.voice[account].sentences if account in self.voice else {}
        return Phrasebook({DISCLOSURE.name: escaped} | self.sentences | own)


class Environment(BaseSettings):
    """The DMDESK_* variables."""

    model_config = SettingsConfigDict(env_prefix="DMDESK_", env_ignore_empty=True, frozen=True)

    home: Path = Field(default_factory=lambda: user_data_path("dmdesk"))
    cache: Path = Field(default_factory=lambda: user_cache_path("dmdesk"))
    now: datetime | None = None
    rasa_python: str | None = None
    database_url: SecretStr | None = None
    meta_app_id: str | None = None
    meta_app_secret: SecretStr | None = None
    meta_verify_token: SecretStr | None = None
    meta_graph_url: str = "https://graph.facebook.com/v26.0"
    slack_bot_token: SecretStr | None = None
    slack_app_token: SecretStr | None = None
    slack_api_url: str = "https://slack.com/api/"
    slack_channel: str | None = None
    console_password: SecretStr | None = None
    metrics_token: SecretStr | None = None

    @property
    def app_secrets(self) -> list[str]:
        """An app that uses Instagram Login has two, and Meta does not say which one signs."""
        given = self.meta_app_secret.get_secret_value() if self.meta_app_secret else ""
        return [secret for secret in map(str.strip, given.split(",")) if secret]


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True)

    env: Environment
    brand: Brand

    def now(self) -> datetime:
        """The product's clock. A fixed time with no offset is UTC."""
        moment = self.env.now or datetime.now(UTC)
        return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


def load_environment(**overrides: object) -> Environment:
    """Read the variables; an override that is not None takes the place of its variable."""
    given = {name: value for name, value in overrides.items() if value is not None}
    try:
        return Environment(**given)  # type: ignore[arg-type]
    except ValidationError as error:
        problem = error.errors()[0]
        name = str(problem["loc"][0])
        source = f"--{name}" if name in given else f"DMDESK_{name.upper()}"
        raise UserError(f"{source}: {problem['msg']}.") from error


def load_settings(*, home: Path | None = None, now: str | None = None) -> Settings:
    """The home's dmdesk.env sets the variables that the environment does not."""
    secrets = load_environment(home=home, now=now).home / SECRETS_FILE
    try:
        given = dotenv_values(secrets, interpolate=False, encoding="utf-8-sig")
    except ValueError as error:
        raise UserError(f"{secrets} is not text in UTF-8. Save it again as that.") from error
    for name, value in given.items():
        if value is not None and not is_set_outside(name):
            os.environ[name] = _FROM_THE_FILE[name] = value
    env = load_environment(home=home, now=now)
    return Settings(env=env, brand=_load_brand(env.home / SETTINGS_FILE))


def is_set_outside(variable: str) -> bool:
    """Whether the environment gives it, so that dmdesk.env cannot."""
    return os.environ.get(variable) not in (None, "", _FROM_THE_FILE.get(variable))


def problems_in(error: ValidationError) -> list[tuple[str, str]]:
    """Each key, with what is wrong with it."""
    found = ((".".join(map(str, each["loc"])), each["msg"]) for each in error.errors())
    return [(key, problem.removeprefix("Value error, ")) for key, problem in found]


def _load_brand(path: Path) -> Brand:
    if not path.exists():
        return Brand()
    try:
        return Brand.model_validate(tomllib.loads(path.read_text("utf-8-sig")))
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise UserError(f"{path} is not valid TOML: {error}") from error
    except ValidationError as error:
        problems = (f"{key}: {problem}" for key, problem in problems_in(error))
        raise UserError(f"{path}: {'; '.join(problems)}.") from error
