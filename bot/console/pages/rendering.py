"""The templates, which escape all text, and the policy that allows only our own style sheet."""

import hashlib
import re
from base64 import b64encode
from datetime import UTC, datetime
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined, pass_context
from jinja2.runtime import Context
from markupsafe import Markup

from bot.console.pages.wording import plain_words
from bot.curation.catalogue import state_of
from bot.curation.sheet import line_reason, line_value
from bot.dialogue.turn import Source
from bot.dialogue.wording.facts import WHY_NOT, title_of
from bot.dialogue.wording.reports import source_of
from bot.proof.autonomy.standings import percent
from bot.proof.weekly import duration
from knowledge.history.kept import EXPIRED
from knowledge.statements.values.types import write_value
from knowledge.topics.registry import all_topics, topic_named

STYLE = files("bot.console.pages").joinpath("style.css").read_text("utf-8")
STYLE_HASH = b64encode(hashlib.sha256(STYLE.encode()).digest()).decode()
POLICY = (
    f"default-src 'none'; style-src 'sha256-{STYLE_HASH}'; img-src data:; "
    "form-action 'self'; base-uri 'none'"
)
KINDS = {"ask_human": "Asks for a person", "order": "An order", "other": "Something else"}


def render(template: str, **values: object) -> str:
    return TEMPLATES.get_template(f"{template}.html").render(values)


@pass_context
def _day(context: Context, moment: datetime | None) -> str:
    return (
        f"{moment.astimezone(context.get('zone') or UTC):%d %b %Y}".lstrip("0")
        if moment
        else "undated"
    )


@pass_context
def _minute(context: Context, moment: datetime | None) -> str:
    if not moment:
        return "undated"
    return f"{_day(context, moment)}, {moment.astimezone(context.get('zone') or UTC):%H:%M}"


def _origin(source: Source) -> str:
    """A thread's id means nothing to a lead."""
    is_ruled = not source.asked and re.fullmatch(r"[A-Z][\w ]+( \(.*\))?", source.thread)
    if source.thread.startswith(f"{EXPIRED} "):
        return "From a conversation whose words have expired"
    return (
        source.thread
        if is_ruled
        else "From a conversation"
        if source.asked
        else "From a post or a reply"
    )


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
TEMPLATES.globals |= {"style": Markup(STYLE), "policy": POLICY, "person": None}
TEMPLATES.filters |= {
    "day": _day,
    "minute": _minute,
    "duration": duration,
    "marked": _marked,
    "origin": _origin,
    "plain": plain_words,
    "value": line_value,
    "written": write_value,
    "state": state_of,
    "reason": line_reason,
    "source": source_of,
    "example": lambda topic: topic_named(topic).values.example,
    "number": "{:,}".format,
    "percent": percent,
    "topic": _kind,
    "why_not": WHY_NOT.__getitem__,
}
