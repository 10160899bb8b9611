"""Results that are worked out in batches ahead of their use, of which the latest are kept."""

from collections import OrderedDict
from collections.abc import Callable, Hashable, Sequence
from threading import Lock
from typing import Generic, TypeVar

from qa_model.reading.records import Reader, Reading

Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value")
# More than the messages of a large burst, which are all screened before most have their turn.
KEPT = 2000


class Remembered(Generic[Key, Value]):
    """`work` is given, in one batch, those keys that are new. Safe to share between threads."""

    def __init__(self, work: Callable[[Sequence[Key]], Sequence[Value]]) -> None:
        self._work, self._lock = work, Lock()
        self._known: OrderedDict[Key, Value] = OrderedDict()

    def __call__(self, keys: Sequence[Key]) -> list[Value]:
        with self._lock:
            found = {key: self._known[key] for key in keys if key in self._known}
        if new := [key for key in dict.fromkeys(keys) if key not in found]:
            found |= zip(new, self._work(new), strict=True)
            with self._lock:
                self._known.update((key, found[key]) for key in new)
                while len(self._known) > KEPT:
                    self._known.popitem(last=False)
        return [found[key] for key in keys]


class RememberingReader:
    def __init__(self, reader: Reader) -> None:
        self._reader, self._read = reader, Remembered(reader.read)

    @property
    def version(self) -> str:
        return self._reader.version

    def read(self, pairs: Sequence[tuple[str, str]]) -> list[Reading]:
        return self._read(pairs)
