"""A turn in the brand's voice, with the bot's one disclosure."""

from dataclasses import replace

from bot.dialogue.turn import Decision, DialogueState, Turn
from ingest.cleaning.voice import Voice

# Keys of the dialogue state that are ours, not Rasa's.
GREETED, DISCLOSED = "greeted", "disclosed"
AUTOMATED = "(This is an automated message.)"
SAYS_WHAT_IT_IS = ("greet", "bot_challenge")


def in_voice(turn: Turn, before: DialogueState, voice: Voice, disclosure: str) -> Turn:
    """The first reply greets and discloses, and every answer signs off.

    The notice of a hand-off stays plain, since it may follow a complaint or an injury.
    """
    if before.get(GREETED):
        voice = replace(voice, greeting="")
    text = turn.text
    if turn.decision is Decision.ANSWER:
        text = wrap(text, voice)
    elif turn.decision is Decision.CLARIFY:
        text = wrap(text, replace(voice, sign_off=""))
    is_known = before.get(DISCLOSED) or turn.reason in SAYS_WHAT_IT_IS
    if turn.decision is Decision.HANDOFF:
        disclosure = AUTOMATED
    tail = "" if is_known else f"\n\n{disclosure}"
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
