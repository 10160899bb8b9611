import pytest

from bot.dialogue.turn import Decision, Turn
from bot.dialogue.wording.voice import in_voice
from bot.home.opening import voice_of
from bot.home.settings import load_settings
from ingest.cleaning.passages import derive_passages
from ingest.cleaning.voice import Voice
from knowledge.history.adding import add_messages
from knowledge.topics.phrasebook import Phrasebook
from tests.history import ACCOUNT, messages

NAMES = ["Ada", "Bo", "Cyrus", "Dina"]
ANSWERS = ["It is oak.", "We open at nine.", "That's lovely to hear.", "It comes flat."]
VOICE = Voice("Hiya!", "Stay cosy")


def learned(pattern):
    replies = [pattern.format(name, answer) for name, answer in zip(NAMES, ANSWERS, strict=True)]
    return derive_passages(messages([(n, "hello?", r) for n, r in enumerate(replies)])).voice


@pytest.mark.parametrize(
    ("pattern", "voice"),
    [
        ("Hiya {}! {} Stay cosy, Sam", VOICE),
        ("Hello {}, {} Cheers!", Voice("Hello!", "Cheers!")),
        ("Good morning {}! {} Enjoy your weekend", Voice()),
    ],
)
def test_the_voice_names_nobody_and_is_true_at_any_time(pattern, voice):
    assert learned(pattern) == voice


def test_only_the_first_reply_greets_and_discloses():
    answer = Turn(Decision.ANSWER, "fact", "", "It is £5.")
    first = in_voice(answer, {}, VOICE, Phrasebook({"disclosure": "(A bot.)"}))
    assert first.text == "Hiya! It is £5. Stay cosy\n\n(A bot.)"
    assert (
        in_voice(answer, first.state, VOICE, Phrasebook({"disclosure": "(A bot.)"})).text
        == "It is £5. Stay cosy"
    )


def test_a_hand_off_is_plain_and_its_draft_is_in_the_voice():
    handoff = Turn(Decision.HANDOFF, "stale", "", "A person will reply.", "It is £5.")
    turn = in_voice(handoff, {}, VOICE, Phrasebook({"disclosure": "(A bot.)"}))
    assert turn.text == "A person will reply.\n\n(This is an automated message.)"
    assert turn.suggestion == "Hiya! It is £5. Stay cosy"


def test_the_settings_replace_part_of_the_learned_voice(store, tmp_path):
    replies = [f"Hiya {n}! {a} Stay cosy" for n, a in zip(NAMES, ANSWERS, strict=True)]
    add_messages(store, messages([(n, "hello?", reply) for n, reply in enumerate(replies)]))
    (tmp_path / "dmdesk.toml").write_text(f'[voice.{ACCOUNT}]\nsign_off = ""')
    assert voice_of(load_settings(home=tmp_path), store, ACCOUNT) == Voice("Hiya!", "")
