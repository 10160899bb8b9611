"""The templates, which escape all text, and the policy that allows only our own style sheet."""

import hashlib
from base64 import b64encode
from datetime import UTC, datetime
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from bot.dialogue.turn import Source
from bot.dialogue.wording.facts import WHY_NOT, title_of
from bot.proof.autonomy.standings import percent
from bot.proof.weekly import duration
from knowledge.topics.registry import all_topics

STYLE = files("bot.console.pages").joinpath("style.css").read_text("utf-8")
STYLE_HASH = b64encode(hashlib.sha256(STYLE.encode()).digest()).decode()
POLICY = (
    f"default-src 'none'; style-src 'sha256-{STYLE_HASH}'; img-src data:; "
    "form-action 'self'; base-uri 'none'"
)
KINDS = {"ask_human": "Asks for a person", "order": "An order", "other": "Something else"}


def render(template: str, **values: object) -> str:
    return TEMPLATES.get_template(f"{template}.html").render(values)


def _day(moment: datetime | None) -> str:
    return f"{moment.astimezone(UTC):%d %b %Y}".lstrip("0") if moment else "undated"


def _minute(moment: datetime) -> str:
    return f"{_day(moment)}, {moment.astimezone(UTC):%H:%M} UTC"


def _kind(name: str) -> str:
    plain = KINDS.get(name, name.replace("_", " ").capitalize())
    return title_of(name) if name in all_topics() else plain


def _marked(source: Source) -> Markup:
    if not source.span or source.span not in source.reply:
        return Markup.escape(source.reply)
    return Markup("{}<mark>{}</mark>{}").format(*source.reply.partition(source.span))


TEMPLATES = Environment(
    loader=PackageLoader("bot.console.pages"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.globals |= {"style": Markup(STYLE), "policy": POLICY}
TEMPLATES.filters |= {
    "day": _day,
    "minute": _minute,
    "duration": duration,
    "marked": _marked,
    "number": "{:,}".format,
    "percent": percent,
    "topic": _kind,
    "why_not": WHY_NOT.__getitem__,
}
