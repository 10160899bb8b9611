import re

import pytest
from sqlalchemy.exc import IntegrityError

from bot.desk.monitoring import log_failure
from bot.desk.tables import AlertRow
from knowledge.store.database import add_if_new


def test_a_failure_in_a_library_is_logged_with_our_place_and_its_cause_but_no_text(store, caplog):
    with pytest.raises(IntegrityError) as failure, store.write() as session:
        add_if_new(session, AlertRow, conversation_id=404, text="my address is 9 Elm Row")
    log_failure("learning", failure.value)
    expected = r"The learning failed: IntegrityError from IntegrityError at database\.py:\d+"
    assert re.fullmatch(expected, caplog.messages[-1])
