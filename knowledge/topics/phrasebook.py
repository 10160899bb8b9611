"""The sentences that the bot says, each of which a brand can put in its own words."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from string import Formatter
from typing import NamedTuple

LONGEST = 300
# It only agrees with its subject. Every other placeholder carries a fact, and cannot be left out.
OPTIONAL = {"is"}


class Sentence(NamedTuple):
    name: str
    usual: str

    def check(self, wording: str) -> None:
        """Raise `ValueError` unless `wording` can take its place."""
        own, given = placeholders(self.usual), placeholders(wording)
        if unknown := given - own:
            known = f"It has {_braced(own)}" if own else "It has none"
            raise ValueError(f"{self.name} has no placeholder {_braced(unknown)}. {known}")
        if missing := own - given - OPTIONAL:
            raise ValueError(f"{self.name} needs {_braced(missing)}, as in {self.usual!r}")
        if not wording.strip() or len(wording) > LONGEST:
            raise ValueError(f"{self.name} needs 1 to {LONGEST} characters")


@dataclass(frozen=True)
class Phrasebook:
    """`chosen` has the brand's wordings, by the name of their sentence."""

    chosen: Mapping[str, str] = field(default_factory=dict)

    def __call__(self, sentence: Sentence, /, **values: object) -> str:
        """An empty value takes the space before it along."""
        wording = self.wording(sentence)
        for name in (name for name, value in values.items() if value == ""):
            wording = wording.replace(f" {{{name}}}", "")
        return wording.format_map(values)

    def wording(self, sentence: Sentence) -> str:
        return self.chosen.get(sentence.name, sentence.usual).strip()


USUAL = Phrasebook()


def placeholders(wording: str) -> set[str]:
    """Each as it is written, so that one with a format or an attribute is not a known one."""
    try:
        parts = list(Formatter().parse(wording))
    except ValueError:
        raise ValueError(f"{wording!r} has a brace with no partner") from None
    return {
        name + (f"!{how}" if how else "") + (f":{spec}" if spec else "")
        for _, name, spec, how in parts
        if name is not None
    }


def _braced(names: set[str]) -> str:
    return ", ".join(f"{{{name}}}" for name in sorted(names))
