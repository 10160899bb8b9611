"""Which of Rasa's intents a message has. Rasa ranks them, and the reader must agree."""

from collections.abc import Mapping
from dataclasses import dataclass

from bot.dialogue.hearing import Heard
from bot.dialogue.turn import DialogueState
from corpus.markup import REQUESTS
from knowledge.topics.registry import all_topics
from knowledge.topics.topic import Topic

# The reader's chance from which a topic is asked about, and from which it is looked up as well.
ASKED, MAY_BE_ASKED = 0.6, 0.3
# Rasa's confidence is shared among the questions of one message, so this much is assent.
RASA_AGREES = 0.05
# From here up, a message also asks for something that the bot does not know.
ALSO_ASKED = 0.5
SMALL_TALK = ("greet", "thanks", "goodbye", "bot_challenge")
# Small talk reaches no agent, so Rasa must be this sure of a message beyond a few words.
SURE_OF_SMALL_TALK, PLEASANTRY_WORDS, MAX_SMALL_TALK_WORDS = 0.85, 4, 20
FOLLOW_UP, FALLBACK = "inform", "nlu_fallback"


@dataclass(frozen=True)
class Intents:
    """With a `doubt`, whatever comes of them is only a draft."""

    names: tuple[str, ...]
    doubt: str | None = None


def choose_intents(heard: Heard, ranking: Mapping[str, float], state: DialogueState) -> Intents:
    chances = {topic: _chance(topic, heard, ranking) for topic in all_topics().values()}
    asked = [topic for topic, chance in chances.items() if chance >= MAY_BE_ASKED]
    is_sure = any(chances[topic] >= ASKED for topic in asked)
    is_more = _asks_more(heard)
    if not (is_sure or is_more) and _follows_up(heard, state):
        return Intents((FOLLOW_UP,))
    if not asked:
        return Intents((_without_a_topic(heard, ranking),))
    names = tuple(topic.intent for topic in asked)
    if is_more:
        return Intents(names, "The message also asks something that the bot does not answer.")
    is_agreed = sum(ranking.get(name, 0) for name in names) >= RASA_AGREES
    return Intents(names, None if is_sure and is_agreed else "It is not clear what is asked.")


def _chance(topic: Topic, heard: Heard, ranking: Mapping[str, float]) -> float:
    """Rasa alone decides on a topic that the reader has not been trained for."""
    return heard.labels.get(topic.label, ranking.get(topic.intent, 0.0))


def _asks_more(heard: Heard) -> bool:
    known = {topic.label for topic in all_topics().values()}
    return heard.chance(*(label for label in REQUESTS if label not in known)) >= ALSO_ASKED


def _follows_up(heard: Heard, state: DialogueState) -> bool:
    """Whether it gives the subject that the bot asked for, or is nothing but a new one."""
    topic = all_topics().get(state.get("topic") or "")
    if not (topic and any(each.kind in topic.mentions for each in heard.mentions)):
        return False
    is_bare = heard.chance(FOLLOW_UP) + heard.chance(topic.label) >= ASKED
    return is_bare or (
        state.get("outcome") == "incomplete" and heard.chance("chat", "thanks") < ASKED
    )


def _without_a_topic(heard: Heard, ranking: Mapping[str, float]) -> str:
    best = max(ranking, key=ranking.__getitem__)
    if best not in SMALL_TALK:
        return "spam" if heard.chance("spam") >= ASKED else FALLBACK
    length = len(heard.text.split())
    is_sure = ranking[best] >= (SURE_OF_SMALL_TALK if length > PLEASANTRY_WORDS else ASKED / 2)
    is_more = _asks_more(heard) and best != "bot_challenge"
    return best if is_sure and length <= MAX_SMALL_TALK_WORDS and not is_more else FALLBACK
