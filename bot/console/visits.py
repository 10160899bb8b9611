"""Who is logged in. It is all in memory, so a restart logs everyone out."""

import secrets
from collections import deque
from dataclasses import dataclass, field
from time import monotonic

from bot.dialogue.turn import Turn

LIFETIME_SECONDS = 12 * 3600
MAX_VISITS, TURNS_KEPT = 1000, 20
FAILURES_A_MINUTE = 10


@dataclass(frozen=True)
class Notice:
    """Shown once, on the next page. `typed` gives an agent back the words that were refused."""

    text: str
    is_problem: bool = False
    typed: str = ""


@dataclass
class Visit:
    name: str
    csrf: str = field(default_factory=secrets.token_urlsafe)
    started: float = field(default_factory=monotonic)
    notice: Notice | None = None
    account: str = ""
    chat: deque[tuple[str, Turn]] = field(default_factory=lambda: deque(maxlen=TURNS_KEPT))


class Visits:
    """For the event loop's thread alone."""

    def __init__(self) -> None:
        self._by_token: dict[str, Visit] = {}
        self._failures: deque[tuple[float, str]] = deque()

    def start(self, name: str) -> str:
        if len(self._by_token) >= MAX_VISITS:
            self.end(next(iter(self._by_token)))
        self._by_token[token := secrets.token_urlsafe()] = Visit(name)
        return token

    def find(self, token: str) -> Visit | None:
        visit = self._by_token.get(token)
        return visit if visit and monotonic() - visit.started < LIFETIME_SECONDS else None

    def end(self, token: str) -> None:
        self._by_token.pop(token, None)

    def note_failure(self, address: str) -> None:
        self._failures.append((monotonic(), address))

    def must_wait(self, address: str) -> bool:
        while self._failures and monotonic() - self._failures[0][0] > 60:
            self._failures.popleft()
        return sum(each == address for _, each in self._failures) >= FAILURES_A_MINUTE
