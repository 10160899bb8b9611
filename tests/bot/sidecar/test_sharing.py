import pytest

from bot.home.errors import UserError
from bot.sidecar.sharing import sharing, turns
from tests.fakes.desk import NOW

pytestmark = pytest.mark.model


class OwnAssistant(Exception):
    pass


@pytest.fixture(autouse=True)
def no_rasa(monkeypatch):
    def refuse(*_):
        raise OwnAssistant

    monkeypatch.setattr("bot.sidecar.assistant.open_assistant", refuse)


def test_ask_gets_the_turn_that_a_running_serve_takes(desk):
    request = ("lumora_uk", "old price?\n", {"product": "tint"}, NOW)
    with sharing(desk.settings, desk.assistant), turns(desk.settings, desk.store) as take_turn:
        assert take_turn(*request) == desk.assistant.take_turn(*request)
        with pytest.raises(UserError, match="stopped answering"):
            take_turn("lumora_uk", "crash", {}, NOW)
    assert "price" not in desk.dump()


@pytest.mark.parametrize(
    "change",
    [lambda desk: desk.configure(max_age_days=5), lambda desk: setattr(desk.assistant, "ready", 0)],
)
def test_a_serve_with_other_settings_or_not_yet_ready_is_not_asked(desk, change):
    with sharing(desk.settings, desk.assistant):
        change(desk)
        with pytest.raises(OwnAssistant), turns(desk.settings, desk.store):
            pass


def test_a_serve_that_has_stopped_is_not_asked(desk):
    with sharing(desk.settings, desk.assistant):
        pass
    with pytest.raises(OwnAssistant), turns(desk.settings, desk.store):
        pass
