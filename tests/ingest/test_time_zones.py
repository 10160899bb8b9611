"""Times that an export gives with no offset are the account's own."""

import pytest
from sqlalchemy import select

from bot.curation.importing.run import Importer, ImportOptions
from bot.home.settings import SETTINGS_FILE, load_settings
from knowledge.history.derivation import untracked
from knowledge.store.tables import MessageRow
from tests.ingest.files import as_csv, save

TOKYO = '[locale.shop]\ntimezone = "Asia/Tokyo"'


@pytest.fixture
def imported(store, tmp_path):
    """Imports an exchange at each time, and gives the customers' stored times, in UTC."""

    def add(*times, settings="", price="£45"):
        rows = [("thread_id", "timestamp", "sender_id", "text")]
        for n, time in enumerate(times):
            rows += [(n, time, f"c{n}", "stool price?"), (n, time, "shop", f"It's {price}.")]
        save(tmp_path / "home" / SETTINGS_FILE, settings)
        importer = Importer(load_settings(home=tmp_path / "home"), store, pytest.fail, untracked)
        options = ImportOptions(accounts=("shop",), facts=False)
        importer.add_file(save(tmp_path / "dms.csv", as_csv(rows)), options)
        query = select(MessageRow.sent_at).filter_by(from_brand=False).order_by(MessageRow.thread)
        with store.read() as session:
            return [f"{each:%d %b %H:%M}" for each in session.scalars(query)]

    return add


def test_a_time_with_no_offset_is_in_the_zone_of_the_settings(imported):
    assert imported("2025-06-02 08:30", settings=TOKYO) == ["01 Jun 23:30"]


def test_without_settings_it_is_in_the_zone_that_the_file_shows_summer_time_included(imported):
    assert imported("2025-01-02 08:30", "2025-06-02 08:30") == ["02 Jan 08:30", "02 Jun 07:30"]


def test_it_is_in_utc_where_nothing_shows_the_zone(imported):
    assert imported("2025-06-02 08:30", price="$45") == ["02 Jun 08:30"]


def test_a_time_with_an_offset_stays_where_it_is(imported):
    times = "2025-06-02T08:30:00Z", "2025-06-03T08:30:00+02:00", "2025-06-04T08:30:00"
    assert imported(*times, settings=TOKYO) == ["02 Jun 08:30", "03 Jun 06:30", "03 Jun 23:30"]


def test_an_export_is_not_stored_twice_when_the_zone_has_changed_meanwhile(imported):
    assert len(imported("2025-06-02 08:30")) == 1
    assert len(imported("2025-06-02 08:30", settings=TOKYO)) == 1
