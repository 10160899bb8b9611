"""A stacked bar chart, as an image that a page can hold."""

import io
from base64 import b64encode
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate
from math import ceil
from threading import Lock

COLOURS = {
    "green": "#2e9e5f", "sky": "#6cc0d9", "blue": "#3f73d4", "violet": "#9a62cf", "teal": "#1a958e",
    "pink": "#d4679f", "orange": "#e89b2d", "slate": "#6b7684", "grey": "#b4bcc6", "red": "#d0483f",
}  # fmt: skip
# It can be read on a light page and on a dark one.
INK = "#78828f"
MOST_LABELS = 7
# Matplotlib's fonts are not safe to share between threads.
DRAWING = Lock()


@dataclass(frozen=True)
class Chart:
    """`series` gives each name its colour. `columns` has a value for each series."""

    title: str
    series: Mapping[str, str]
    columns: Mapping[str, Sequence[float]]

    @property
    def shown(self) -> dict[str, str]:
        """The series that have any value."""
        own = enumerate(self.series.items())
        return {
            name: colour for at, (name, colour) in own if any(v[at] for v in self.columns.values())
        }

    @property
    def description(self) -> str:
        totals = (f"{label}: {sum(own):g}" for label, own in self.columns.items() if any(own))
        return f"{self.title}. {', '.join(totals)}"

    @property
    def image(self) -> str:
        columns = tuple((label, tuple(own)) for label, own in self.columns.items())
        with DRAWING:
            return _drawn(tuple(self.series.values()), columns)


@lru_cache(maxsize=32)
def _drawn(colours: tuple[str, ...], columns: tuple[tuple[str, tuple[float, ...]], ...]) -> str:
    from matplotlib.collections import PolyCollection
    from matplotlib.figure import Figure
    from matplotlib.ticker import MaxNLocator

    figure = Figure(figsize=(4.8, 2.1))
    axes = figure.add_axes((0.09, 0.13, 0.89, 0.83))
    boxes, fills, half = [], [], min(0.38, len(columns) / 16)
    for x, (_, values) in enumerate(columns):
        for top, value, colour in zip(accumulate(values), values, colours, strict=True):
            if value:
                boxes.append(
                    [
                        (x - half, top - value),
                        (x - half, top),
                        (x + half, top),
                        (x + half, top - value),
                    ]
                )
                fills.append(COLOURS[colour])
    axes.add_collection(PolyCollection(boxes, facecolors=fills, linewidths=0))
    highest = max((sum(values) for _, values in columns), default=0)
    axes.set(xlim=(-0.6, len(columns) - 0.4), ylim=(0, 1.05 * highest or 1), axisbelow=True)
    every = ceil(len(columns) / (MOST_LABELS if len(columns) <= MOST_LABELS else 5)) or 1
    labelled = range(every // 2, len(columns), every)
    axes.set_xticks(labelled, [columns[at][0] for at in labelled])
    axes.yaxis.set_major_locator(MaxNLocator(4, integer=highest >= 2 or highest % 1 == 0))
    axes.tick_params(length=0, colors=INK, labelsize=9)
    axes.grid(axis="y", color=INK, alpha=0.25)
    axes.spines[:].set_visible(False)
    figure.savefig(file := io.BytesIO(), format="svg", transparent=True, metadata={"Date": None})
    return f"data:image/svg+xml;base64,{b64encode(file.getvalue()).decode()}"
