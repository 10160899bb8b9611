"""One account's messages to passages."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace

from ftfy.fixes import uncurl_quotes

from ingest.cleaning.exchanges import pair_exchanges
from ingest.cleaning.personal import (
    brand_words,
    display_names,
    names_alone,
    names_in,
    remove_links_and_handles,
    remove_personal_data,
)
from ingest.cleaning.templates import (
    CARRIES_AN_ANSWER,
    Template,
    learn_templates,
    signer,
    strip_templates,
)
from ingest.cleaning.voice import Voice, learn_voice
from ingest.records import Exchange, Message, Passage

MIN_NAMES_FOR_A_HABIT = 8
EARLIER_TURNS, MAX_EARLIER_CHARACTERS = 4, 240
PLACEHOLDER = re.compile(r"\[(email|order|code|number|address)\]")


@dataclass(frozen=True)
class Derived:
    """`removed` counts the personal data that the passages have lost, by kind."""

    passages: list[Passage]
    templates: Counter[Template]
    voice: Voice
    removed: Counter[str]
    greets_by_name: bool


@dataclass(frozen=True)
class Habits:
    """What the rest of an account's history has shown about how the brand writes."""

    templates: Counter[Template]
    greets_by_name: bool
    is_brand_word: Callable[[str], bool]


def derive_passages(messages: Iterable[Message], habits: Habits | None = None) -> Derived:
    """`messages` are one account's, oldest first: all of them, or with `habits` whole threads."""
    plain = [
        replace(message, text=remove_links_and_handles(uncurl_quotes(_untagged(message.text))))
        for message in messages
    ]
    exchanges = pair_exchanges(plain)
    # A caption's "Link in bio" is no part of how the brand replies.
    written = [text for each in exchanges if each.asked or not each.about for text in each.replies]
    templates = habits.templates if habits else learn_templates(written)
    names = _customers_names(plain)
    bare = []
    for exchange in exchanges:
        stripped = [strip_templates(reply, templates) for reply in exchange.replies]
        replies = tuple(each.text for each in stripped)
        names[exchange.thread] |= {each.name for each in stripped if each.name}
        names[exchange.thread] |= {name for name in map(signer, exchange.replies) if name}
        names[exchange.thread] |= names_in(exchange.asked, replies)
        bare.append(replace(exchange, replies=replies))
    openers = _bare_greetings(bare)
    is_habit = len({word for _, word in openers}) >= MIN_NAMES_FOR_A_HABIT
    is_habit = habits.greets_by_name if habits else is_habit
    for thread, name in openers if is_habit else ():
        names[thread].add(name)
    vocabulary = _vocabulary(bare, names)

    def is_brand_word(word: str) -> bool:
        return word in vocabulary or bool(habits and habits.is_brand_word(word))

    # A customer called Rose must not cost the Rose Candle its name.
    personal = {
        thread: {name for name in map(str.lower, found) if not is_brand_word(name)}
        for thread, found in names.items()
    }
    passages = list(_passages(bare, personal, is_brand_word))
    passages = [each for each in passages if re.search(r"\S", each.reply)]
    removed = Counter(k for p in passages for k in PLACEHOLDER.findall(f"{p.asked} {p.reply}"))
    removed["name"] = sum(map(len, personal.values()))
    voice = learn_voice(written, templates, plain[0].account if plain else "")
    return Derived(passages, templates, voice, +removed, is_habit)


def _untagged(text: str) -> str:
    """Helpdesks export a message as HTML."""
    text = re.sub(r"<img [^<>]*>", " [link] ", text)
    text = re.sub(r"(?:</?(?:p|br|div|ul|ol|li)(?: [^<>]*)?/?>)+", "\n", text)
    return re.sub(r"</?(?:a|b|i|u|em|strong|span)(?: [\w-]+=[^<>]*)?>", "", text)


def _customers_names(messages: list[Message]) -> defaultdict[str, set[str]]:
    """By thread, for exports whose senders are display names."""
    threads: defaultdict[str, list[Message]] = defaultdict(list)
    for message in messages:
        threads[message.thread].append(message)
    names: defaultdict[str, set[str]] = defaultdict(set)
    for thread, said in threads.items():
        text = "\n".join(message.text for message in said)
        for sender in {message.sender for message in said if not message.from_brand}:
            names[thread] |= display_names(uncurl_quotes(sender), text)
    return names


def _bare_greetings(exchanges: list[Exchange]) -> list[tuple[str, str]]:
    """Threads and names, for a brand whose habit is to greet by the name alone: "Jo. It's £4."."""
    return [
        (each.thread, word)
        for each in exchanges
        for word in names_alone(each.asked, each.replies)
        if not CARRIES_AN_ANSWER.search(word.lower())
    ]


def _vocabulary(exchanges: list[Exchange], names: dict[str, set[str]]) -> set[str]:
    """Words that the brand uses in some thread where they are not anybody's name."""
    words: set[str] = set()
    personal = {thread: {name.lower() for name in found} for thread, found in names.items()}
    for exchange in exchanges:
        words |= brand_words(" ".join(exchange.replies)) - personal[exchange.thread]
    return words


def _passages(
    exchanges: list[Exchange], names: dict[str, set[str]], is_brand_word: Callable[[str], bool]
) -> Iterator[Passage]:
    history: dict[tuple[str, int | None], list[str]] = {}
    for each in exchanges:
        asked, reply = (
            remove_personal_data(_join(texts), names[each.thread], is_brand_word)
            for texts in (each.asked, each.replies)
        )
        earlier = history.get((each.thread, each.follows), [])
        kept = (turn[-MAX_EARLIER_CHARACTERS:] for turn in (asked, reply))
        history[each.thread, each.number] = [*earlier, *kept][-EARLIER_TURNS:]
        about = each.about if asked or not each.asked else None
        said = asked, reply, each.said_at, each.settles
        yield Passage(each.thread, "\n".join(earlier), *said, about)


def _join(burst: tuple[str, ...]) -> str:
    """Join messages, with a full stop where one would run into the next."""
    texts = [text for text in burst if text]
    return " ".join([*(f"{t}." if t[-1].isalnum() else t for t in texts[:-1]), *texts[-1:]])
