from contextlib import closing
from zipfile import ZipFile

import pytest

from bot.desk.cards.life import Refused
from bot.desk.privacy.backups import restore
from bot.desk.tables import EventRow
from bot.home.backups import back_up, back_up_if_due, own_backups
from bot.home.database import open_store
from bot.home.errors import UserError
from knowledge.catalogue.priced import Naming
from knowledge.history.adding import add_messages
from knowledge.history.rulings import add_naming
from knowledge.store.errors import StoreError
from knowledge.store.tables import MessageRow, NamingRow, PassageRow
from tests.fakes.assistant import NOTICE, SUGGESTION
from tests.fakes.desk import PAGE
from tests.history import ACCOUNT, FERNWOOD, NOW, messages

pytestmark = pytest.mark.both_databases


@pytest.fixture
def saved(desk, tmp_path_factory):
    add_messages(desk.store, messages(FERNWOOD))
    add_naming(desk.store, ACCOUNT, Naming("Heron stool", "perch", is_same=True), "ana", NOW)
    desk.say("old price? 💖")
    desk.receive(PAGE.message("hello", "7002"))
    desk.work()
    back_up(desk.settings, desk.store, path := tmp_path_factory.mktemp("backups") / "saved.zip")
    return path


def contents(desk):
    tables = (MessageRow, PassageRow, NamingRow, EventRow)
    return [[getattr(r, c.key) for c in t.__table__.c] for t in tables for r in desk.rows(t)]


@pytest.mark.parametrize(
    "target", ["sqlite", pytest.param("postgresql", marks=pytest.mark.postgresql)]
)
def test_a_restored_desk_is_whole_and_repeats_nothing(desk, saved, tmp_path, request, target):
    before, settings = contents(desk), desk.settings.brand
    url = request.getfixturevalue("create_postgresql")() if target == "postgresql" else ""
    desk.store.close()
    desk.home = tmp_path / "new"
    desk.setenv(DMDESK_DATABASE_URL=url)
    restore(desk.settings, saved)
    desk.setenv()
    with closing(open_store(desk.settings)) as desk.store:
        assert (contents(desk), desk.settings.brand) == (before, settings)
        desk.say("price?", customer="7003")
        assert desk.meta.texts() == [NOTICE]
        assert [d.status for card in desk.cards() for d in card.deliveries] == ["sent", "unknown"]
        assert "may have been answered" in desk.cards()[0].explanation
        with pytest.raises(Refused, match="not in the database"):  # a card from after the backup
            desk.send_draft(3, "ana")
        desk.send_draft(1, "ana")
        assert desk.send() == [NOTICE, SUGGESTION]


def test_nothing_is_overwritten(desk, saved):
    before = desk.dump()
    with pytest.raises(StoreError, match="not empty"):
        restore(desk.settings, saved)
    with pytest.raises(UserError, match="exists"):
        back_up(desk.settings, desk.store, saved)
    assert desk.dump() == before


def test_a_backup_holds_no_secrets_and_is_not_kept_in_the_home(desk, saved):
    with ZipFile(saved) as archive:
        assert archive.namelist() == ["dmdesk.sqlite3", "dmdesk.toml"]
    with pytest.raises(UserError, match="outside"):
        back_up(desk.settings, desk.store, desk.home / "saved.zip")


def test_a_file_that_was_cut_short_is_refused(desk, saved):
    saved.write_bytes(saved.read_bytes()[:-200])
    with pytest.raises(UserError, match="not a whole backup"):
        restore(desk.settings, saved)


def test_serve_keeps_the_newest_of_its_own(desk):
    desk.configure(backups__keep=2)
    for hours in (0, 23, 1, 24, 1):
        desk.wait(hours=hours)
        back_up_if_due(desk.settings, desk.store)
    assert [path.name[7:15] for path in own_backups(desk.home)] == ["20260602", "20260603"]


def test_a_full_disk_gives_a_message_and_leaves_nothing(desk, tmp_path_factory, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(ZipFile, "write", full)
    with pytest.raises(UserError, match="No space left"):
        back_up(desk.settings, desk.store, folder := tmp_path_factory.mktemp("full"))
    assert [*folder.iterdir(), *desk.home.glob("scratch/*")] == []
