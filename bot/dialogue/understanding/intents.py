"""Which of Rasa's intents a message has. Rasa ranks them, and the reader must agree."""

from collections.abc import Mapping
from dataclasses import dataclass

from bot.dialogue.turn import DialogueState
from bot.dialogue.understanding.hearing import Heard
from bot.dialogue.understanding.parts import is_everyday
from corpus.markup import CONCERNS
from knowledge.topics.registry import all_topics
from knowledge.topics.topic import Topic

# The reader's chance from which a topic is asked about, and from which it is looked up as well.
ASKED, MAY_BE_ASKED = 0.6, 0.25
# That of a second topic beside one that is sure, and that which needs no assent from Rasa.
ALSO_MAY_BE_ASKED, BEYOND_DOUBT = 0.35, 0.9
# Rasa's confidence is shared among the questions of one message, so this much is assent.
RASA_AGREES, RASA_IS_SURE = 0.05, 0.75
# From here up, a message also asks for something that the bot does not know.
ALSO_ASKED, OFF_TOPIC = 0.5, 0.35
SMALL_TALK = ("greet", "thanks", "goodbye", "bot_challenge")
# Small talk reaches no agent, so Rasa must be this sure of a message beyond a few words.
SURE_OF_SMALL_TALK, PLEASANTRY_WORDS, MAX_SMALL_TALK_WORDS = 0.85, 4, 20
FOLLOW_UP, OTHERS, FALLBACK = "inform", ("ask_saved", "ask_other"), "nlu_fallback"


@dataclass(frozen=True)
class Intents:
    """With a `doubt`, whatever comes of them is only a draft."""

    names: tuple[str, ...]
    doubt: str | None = None


def choose_intents(heard: Heard, ranking: Mapping[str, float], state: DialogueState) -> Intents:
    chances = {t: _chance(t, heard, ranking) for t in all_topics().values() if not t.is_matched}
    off_topic = heard.chance("off_topic")
    sure = [t for t, own in chances.items() if _is_sure(own, ranking.get(t.intent, 0), off_topic)]
    floor = ALSO_MAY_BE_ASKED if sure else MAY_BE_ASKED
    asked = [
        topic
        for topic, chance in chances.items()
        if topic in sure or chance >= (ALSO_ASKED if topic.covers else floor)
        if (chance >= BEYOND_DOUBT and not topic.covers)
        or not any(each.label in topic.implied_by for each in sure)
    ]
    shared = sum(ranking.get(topic.intent, 0) for topic in asked)
    # With a subject that is named and Rasa beyond doubt, being off topic must be the likelier.
    named = (chances[t] for t in sure if shared >= BEYOND_DOUBT and _has_a_subject(heard, t))
    # To the reader, a topic that it has not been trained for is always something more.
    is_new = any(topic.label not in heard.labels for topic in sure)
    is_more = not is_new and _asks_more(heard, max(named, default=OFF_TOPIC))
    if not (sure or is_more) and _follows_up(heard, state):
        return Intents((FOLLOW_UP,))
    if not asked:
        return Intents((_without_a_topic(heard, ranking),))
    names = tuple(topic.intent for topic in asked)
    if is_more or sum(ranking.get(each, 0) for each in CONCERNS) >= ALSO_ASKED:
        return Intents(names, "The message also asks something that the bot does not answer.")
    is_outvoted = sum(ranking.get(each, 0) for each in OTHERS) >= max(ALSO_ASKED, shared)
    shared += ranking.get(FOLLOW_UP, 0) * (heard.after in {topic.label for topic in sure})
    is_agreed = shared >= RASA_AGREES or any(_is_beyond_doubt(t, chances[t], heard) for t in sure)
    return Intents(
        names, None if sure and is_agreed and not is_outvoted else "It is not clear what is asked."
    )


def _is_sure(reader: float, rasa: float, off_topic: float) -> bool:
    is_seconded = rasa >= RASA_IS_SURE and off_topic < MAY_BE_ASKED
    return reader >= (MAY_BE_ASKED if is_seconded else ASKED)


def _has_a_subject(heard: Heard, topic: Topic) -> bool:
    return any(each.kind in topic.mentions for each in heard.mentions)


def _is_beyond_doubt(topic: Topic, chance: float, heard: Heard) -> bool:
    """Rasa counts words, so a long story drowns the one question in it."""
    is_named = _has_a_subject(heard, topic)
    return chance >= BEYOND_DOUBT and is_named and len(heard.text.split()) > MAX_SMALL_TALK_WORDS


def _chance(topic: Topic, heard: Heard, ranking: Mapping[str, float]) -> float:
    """Rasa alone decides on a topic that the reader has not been trained for."""
    return heard.labels.get(topic.label, ranking.get(topic.intent, 0.0))


def _asks_more(heard: Heard, off_topic: float = OFF_TOPIC) -> bool:
    is_more = is_everyday(heard) or heard.chance("recommend", "spam") >= ALSO_ASKED
    return is_more or heard.chance("off_topic") >= off_topic


def _follows_up(heard: Heard, state: DialogueState) -> bool:
    """Whether it gives the subject that the bot asked for, or is nothing but a new one."""
    topic = all_topics().get(state.get("topic") or "")
    if not topic:
        return False
    if state.get("outcome") == "incomplete" and heard.chance("chat", "thanks", "greet") < ASKED:
        return True
    is_named = _has_a_subject(heard, topic)
    is_bare = len(heard.text.split()) < PLEASANTRY_WORDS and max(heard.labels.values()) < ASKED
    is_asked = heard.chance(FOLLOW_UP) + heard.chance(topic.label) >= ASKED
    return (is_named and is_asked) or (is_bare and bool(heard.mentions))


def _without_a_topic(heard: Heard, ranking: Mapping[str, float]) -> str:
    best = max(ranking, key=ranking.__getitem__)
    if best not in SMALL_TALK:
        return "spam" if heard.chance("spam") >= ASKED else FALLBACK
    length = len(heard.text.split())
    is_sure = ranking[best] >= (SURE_OF_SMALL_TALK if length > PLEASANTRY_WORDS else ASKED / 2)
    is_more = _asks_more(heard) and best != "bot_challenge"
    return best if is_sure and length <= MAX_SMALL_TALK_WORDS and not is_more else FALLBACK
