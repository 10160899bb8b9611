"""The settings of a running `serve`, which follow their two files and can change them."""

import logging
import os
import re
import tomllib
from collections.abc import Callable, Mapping
from pathlib import Path
from threading import RLock
from typing import Any

import tomlkit
from dotenv import set_key
from filelock import FileLock
from pydantic import ValidationError

from bot.home.errors import UserError
from bot.home.files import make_folder, replace_whole
from bot.home.settings import (
    SECRETS_FILE,
    SETTINGS_FILE,
    Brand,
    Settings,
    is_set_outside,
    load_settings,
    problems_in,
)

logger = logging.getLogger(__name__)

# A setting's place in dmdesk.toml, as in ("voice", "my_brand", "greeting").
Key = tuple[str, ...]


class Live:
    """Each of its `followers` is given the new settings, before anyone else has them."""

    def __init__(self, settings: Settings) -> None:
        self._settings, self._lock = settings, RLock()
        self._stamp = self._stamp_now()
        self.followers: list[Callable[[Settings], object]] = []
        self.problem: str | None = None

    @property
    def settings(self) -> Settings:
        """A file that has become unusable leaves the last good ones in force."""
        with self._lock:
            if (stamp := self._stamp_now()) != self._stamp:
                self._stamp = stamp
                self._reload()
            return self._settings

    def change(
        self, values: Mapping[Key, object], secrets: Mapping[str, str] | None = None
    ) -> None:
        """None takes a key out. Comments and all other keys stay as they are."""
        home, secrets = make_folder(self._settings.env.home), secrets or {}
        for name, value in secrets.items():
            if is_set_outside(name) and os.environ[name] != value:
                raise UserError(f"{name} is set on the server itself, and can only change there.")
            if not re.fullmatch(r"[ -&(-\[\]-~]*", value):
                raise UserError("A token, key or id has a character that none has. Paste it again.")
        with self._lock, FileLock(home / ".settings.lock"):
            text = _changed(home / SETTINGS_FILE, values)
            for name, value in secrets.items():
                (home / SECRETS_FILE).touch(0o600)
                set_key(home / SECRETS_FILE, name, value)
            if values:
                replace_whole(home / SETTINGS_FILE, text)
            self._stamp = self._stamp_now()
            self._reload()

    def _reload(self) -> None:
        env = self._settings.env
        try:
            fresh = load_settings(home=env.home, now=env.now.isoformat() if env.now else None)
        except UserError as error:
            logger.error("The settings have not changed, since they cannot be used. %s", error)
            self.problem = str(error)
            return
        for follow in self.followers:
            follow(fresh)
        self._settings, self.problem = fresh, None

    def _stamp_now(self) -> list[object]:
        files = (self._settings.env.home / name for name in (SETTINGS_FILE, SECRETS_FILE))
        return [(each.stat().st_mtime_ns, each.stat().st_ino) for each in files if each.exists()]


def _changed(path: Path, values: Mapping[Key, object]) -> str:
    try:
        document = tomlkit.parse(path.read_text("utf-8-sig") if path.exists() else "")
    except (tomlkit.exceptions.ParseError, UnicodeDecodeError) as error:
        raise UserError(f"{path} is not valid TOML: {error}") from error
    for (*tables, key), value in values.items():
        table: Any = document
        for name in tables:
            table = table.setdefault(name, {})
        if value is None:
            table.pop(key, None)
        else:
            table[key] = value
    try:
        Brand.model_validate(tomllib.loads(text := tomlkit.dumps(document)))
    except ValidationError as error:
        key, problem = problems_in(error)[0]
        name = next(each for each in reversed(key.split(".")) if re.fullmatch("[a-z_]+", each))
        raise UserError(f"{name.replace('_', ' ').capitalize()}: {problem}.") from None
    return text
