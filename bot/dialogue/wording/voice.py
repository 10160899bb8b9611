"""A turn in the brand's voice, with the bot's one disclosure."""

from dataclasses import replace

from bot.dialogue.turn import Decision, DialogueState, Turn
from bot.home.sentences import AUTOMATED, DISCLOSURE, HANDOFF
from ingest.cleaning.voice import Voice
from knowledge.topics.phrasebook import Phrasebook, Sentence

# Keys of the dialogue state that are ours, not Rasa's.
GREETED, DISCLOSED = "greeted", "disclosed"
SAYS_WHAT_IT_IS = ("greet", "bot_challenge")
SPAM = "spam"


def in_voice(turn: Turn, before: DialogueState, voice: Voice, say: Phrasebook) -> Turn:
    """The first reply greets and discloses, and every answer signs off.

    The notice of a hand-off stays plain, since it may follow a complaint or an injury.
    Spam gets none, as nobody means to reply to it.
    """
    if turn.reason == SPAM:
        return replace(turn, text="", state={**turn.state, **without_subject(before)})
    if before.get(GREETED):
        voice = replace(voice, greeting="")
    is_handoff = turn.decision is Decision.HANDOFF
    name = HANDOFF.name if is_handoff else turn.sentence or ""
    text = say(Sentence(name, "")) or turn.text
    if turn.decision is Decision.ANSWER:
        text = wrap(text, voice)
    elif turn.decision is Decision.CLARIFY:
        text = wrap(text, replace(voice, sign_off=""))
    is_known = before.get(DISCLOSED) or (turn.reason in SAYS_WHAT_IT_IS and name not in say.chosen)
    tail = "" if is_known else f"\n\n{say(AUTOMATED if is_handoff else DISCLOSURE)}"
    return replace(
        turn,
        text=text + tail,
        suggestion=turn.suggestion and wrap(turn.suggestion, voice),
        state={**turn.state, GREETED: "yes", DISCLOSED: "yes"},
        disclosure=tail,
    )


def without_subject(state: DialogueState) -> dict[str, str | None]:
    return {name: value for name, value in state.items() if name in (GREETED, DISCLOSED)}


def wrap(text: str, voice: Voice) -> str:
    return " ".join(filter(None, (voice.greeting, text, voice.sign_off)))
