"""What `dmdesk answers` does."""

import getpass
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import asdict

from rich.text import Text

from bot.cli.display import plain, print_json, print_rows, source_text
from bot.cli.facts.ruling import print_ruled
from bot.curation.answers.listing import Answer, list_answers
from bot.curation.ruling import Ruled, Verdicts
from bot.home.database import open_store
from bot.home.errors import UserError
from bot.home.opening import choose_account, open_knowledge
from bot.home.settings import Settings
from knowledge.facts.lines import fact_id
from knowledge.history.accounts import account_names
from knowledge.statements.records import Origin
from knowledge.topics.topic import Entry


def print_answers(settings: Settings, account: str | None, *, as_json: bool) -> None:
    with _verdicts(settings) as by:
        found = _listed(by, account)
    if as_json:
        print_json(list(map(asdict, found)))
    elif found:
        print_rows([row for each in found for row in (*_rows(each), ("", plain("")))])
        print(
            "`dmdesk answers show ID` gives the evidence, and `answers approve ID` lets it be sent."
        )
    else:
        print("There are none. Import an FAQ (question,answer), or use `dmdesk answers add`.")


def show_answer(settings: Settings, answer_id: str) -> None:
    with _verdicts(settings) as by:
        (found,) = _with_ids(by, [answer_id])
    print_rows([*_rows(found), *(("Evidence", source_text(each)) for each in found.evidence)])


def add_answer(settings: Settings, account: str | None, question: str, answer: str) -> None:
    with _verdicts(settings) as by:
        if not (name := choose_account(account_names(by.store), account)):
            raise UserError("Name the account with --account.")
        _print(name, by.save(name, Entry(question, answer)))


def rule_on_answers(
    settings: Settings, answer_ids: Sequence[str], wording: str | None, *, approves: bool
) -> None:
    with _verdicts(settings) as by:
        for each in _with_ids(by, answer_ids):
            entry = Entry(each.question, each.answer if wording is None else wording)
            origin = Origin.CONFIRMED if approves else Origin.RETIRED
            _print(each.account, by.save(each.account, entry, origin))


@contextmanager
def _verdicts(settings: Settings) -> Iterator[Verdicts]:
    with closing(open_store(settings)) as store:
        yield Verdicts(settings, store, open_knowledge(settings, store), getpass.getuser())


def _listed(by: Verdicts, account: str | None = None) -> list[Answer]:
    known = account_names(by.store)
    names = [choose_account(known, account)] if account and known else known
    return [each for name in names for each in list_answers(by.settings, by.knowledge, name)]


def _with_ids(by: Verdicts, answer_ids: Sequence[str]) -> list[Answer]:
    found = {each.id: each for each in _listed(by)}
    if unknown := [each for each in answer_ids if each not in found]:
        raise UserError(f"There is no saved answer {unknown[0]!r}. `dmdesk answers` lists them.")
    return [found[each] for each in answer_ids]


def _rows(answer: Answer) -> Iterator[tuple[str, Text]]:
    yield answer.id, plain(f"{answer.status}, {answer.account}, given {answer.times} times")
    yield "  Question", plain(answer.question)
    yield "  Answer", plain(answer.answer, "bold")
    if answer.doubt:
        yield "  Drafts", plain(answer.doubt, "yellow")


def _print(account: str, ruled: Ruled) -> None:
    ruling = ruled.ruling
    label = "Retired" if ruling.origin.is_ending else "Approved"
    own = fact_id(account, ruling.topic, ruling.subject)
    print_ruled([(label, f"{own} {ruling.subject}"), ("  Answer", ruling.value)], ruled)
