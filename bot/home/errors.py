"""The error that the command line shows as a message, without a traceback."""

from ingest.records import ExportError
from knowledge.facts.errors import VerdictError
from knowledge.store.errors import StoreError
from qa_model.reading.records import DataError, ModelError


class UserError(Exception):
    """Something that the user can put right. The message says what and how."""


EXPECTED_ERRORS = (UserError, ExportError, StoreError, VerdictError, ModelError, DataError, OSError)
