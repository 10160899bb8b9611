"""The geometry of a stacked bar chart. Widths are percentages, so its text keeps its size."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from math import ceil

TOP, HEIGHT = 20, 150
LEFT, RIGHT, WIDEST = 7.0, 97.0, 9.0
MAX_LABELS = 4


@dataclass(frozen=True)
class Bar:
    x: float
    y: float
    width: float
    height: float
    colour: str
    title: str


@dataclass(frozen=True)
class Chart:
    """`series` gives each name its colour's class. `columns` has a value for each series."""

    title: str
    series: Mapping[str, str]
    columns: Mapping[str, Sequence[float]]

    @property
    def ceiling(self) -> int:
        highest = max(map(sum, self.columns.values()), default=0)
        nice = (step * 10**power for power in count() for step in (2, 4, 6, 8, 10))
        return next(each for each in nice if each >= highest)

    def grid(self) -> list[tuple[float, int]]:
        return [(TOP + HEIGHT * (2 - half) / 2, self.ceiling * half // 2) for half in range(3)]

    def bars(self) -> Iterator[Bar]:
        width, scale = min(WIDEST, 0.75 * self._step), HEIGHT / self.ceiling
        for index, (label, values) in enumerate(self.columns.items()):
            y = float(TOP + HEIGHT)
            for (name, colour), value in zip(self.series.items(), values, strict=True):
                if value:
                    y -= value * scale
                    x, title = self._middle(index) - width / 2, f"{label}. {name}: {value:g}"
                    yield Bar(x, y, width, value * scale, colour, title)

    def labels(self) -> list[tuple[float, str]]:
        every = ceil(len(self.columns) / MAX_LABELS)
        return [(self._middle(n), label) for n, label in enumerate(self.columns)][
            every // 2 :: every
        ]

    @property
    def _step(self) -> float:
        return (RIGHT - LEFT) / len(self.columns)

    def _middle(self, index: int) -> float:
        return LEFT + (index + 0.5) * self._step
