"""Refusing tables that have names and text, but no conversations."""

import re

import pandas as pd

from ingest.files.sheets import plain_name
from ingest.histories.threads import ASKING
from ingest.records import ExportError

MIN_SHARE_OF_QUESTIONS = 0.1
# Header names, without case, spaces or punctuation.
TELLTALES = {
    "a statement": r"amount|(?:running)?balance|debit|credit|(?:paid|money)(?:in|out)|iban|payee"
    r"|transaction(?:id|type|date)",
    "a list of orders": r"quantity|qty|sku|(?:sub|order|grand)?total|lineitem\w+|financialstatus",
    "a list of reviews": r"(?:star|review)?(?:rating|score)|stars|review(?:id|title|er\w*)?",
    "a list of contacts": r"jobtitle|birthday|subscribed|accepts\w*marketing|postcode|zip(?:code)?",
    "a list of questions and answers": r"question|answer|faq\w*",
}
WAY_OUT = "If it does hold messages, give it the columns thread_id,timestamp,sender_id,text."


def check_header(header: list[str]) -> None:
    """For a table that names no threads. A helpdesk's may have a rating or an order's total."""
    for kind, names in TELLTALES.items():
        if found := [cell for cell in header if re.fullmatch(names, plain_name(cell))]:
            raise ExportError(
                f"With its column {found[0]!r}, the file looks like {kind}, not messages. {WAY_OUT}"
            )


def check_someone_asks(texts: pd.Series) -> None:
    """For a table whose header does not say that it holds messages."""
    if (
        texts.any()
        and texts[texts != ""].map(ASKING.search).notna().mean() < MIN_SHARE_OF_QUESTIONS
    ):
        raise ExportError(
            f"The file does not read like messages: hardly a row asks anything. {WAY_OUT}"
        )
