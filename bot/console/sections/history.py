"""Importing by upload, and the replay."""

import secrets
import shutil
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Annotated

from fastapi import Depends, Form, HTTPException, Request, Response, UploadFile

from bot.console.jobs import Job
from bot.console.pages.replay import replay_charts, replay_page
from bot.console.routing import (
    CHANGED,
    Access,
    Done,
    Field,
    Section,
    download,
    person_of,
    route,
)
from bot.curation.importing.report import ImportReport
from bot.curation.importing.run import Importer, ImportOptions
from bot.curation.importing.trial import try_import
from bot.desk.privacy.retention import describe_retention
from bot.home.errors import EXPECTED_ERRORS, UserError
from bot.home.files import UPLOADS, make_folder
from bot.home.opening import open_knowledge
from bot.proof.replay.report import ReplayReport, replay
from knowledge.history.accounts import account_names
from knowledge.history.derivation import Track, untracked
from knowledge.history.imports.log import logged_imports
from knowledge.history.lookup import Knowledge
from knowledge.store.database import Store

DAY_FIRST = {"day": True, "month": False}
LONGEST_NAME, IMPORTS_LISTED = 60, 30
GONE = "The file is not here any more. Upload it again."
# The options that a message may ask for, by the field that gives each.
OPTIONS = {
    "account": "--account",
    "as_of": "--as-of",
    "order": "--day-first",
    "currency": "--currency",
}


@dataclass(frozen=True)
class Upload:
    """A file that waits in the home, with a `report` of its trial or import, or a `problem`."""

    folder: str
    name: str
    options: ImportOptions
    report: ImportReport | None = None
    problem: str = ""

    @property
    def asks(self) -> list[str]:
        is_undated = self.report and any(each.undated for each in self.report.accounts)
        return [name for name, flag in OPTIONS.items() if flag in self.problem] + ["as_of"] * bool(
            is_undated
        )


def _options(
    account: Field = "", as_of: Field = "", order: Field = "", currency: Field = ""
) -> ImportOptions:
    accounts = tuple(filter(None, map(str.strip, account.split(","))))
    return ImportOptions(accounts, as_of or None, DAY_FIRST.get(order), currency or None)


Options = Annotated[ImportOptions, Depends(_options)]


class Imports(Section):
    @route("GET", "/import")
    def page(self, request: Request) -> Response:
        job = self._job.progress()
        imports = logged_imports(self.store)[::-1][:IMPORTS_LISTED]
        retention = describe_retention(self.store, self.settings)
        return self.show(
            request,
            "import",
            job=job,
            upload=job.result,
            imports=imports,
            retention=retention,
            poll=1 if job.is_running else None,
        )

    @route("POST", "/import")
    def upload(self, request: Request, file: UploadFile) -> Response:
        if self._job.progress().is_running:
            raise UserError("Another file is being read. Wait until that has finished.")
        name = "".join(filter(str.isprintable, Path(file.filename or "").name))[-LONGEST_NAME:]
        upload = Upload(secrets.token_hex(8), name.strip(". ") or "upload", ImportOptions())
        self._clear_files()
        make_folder(make_folder(self.settings.env.home / UPLOADS) / upload.folder)
        self._path(upload).touch(0o600)
        with self._path(upload).open("wb") as copy:
            shutil.copyfileobj(file.file, copy)
        return self._start(request, upload, is_trial=True)

    @route("POST", "/import/options")
    def answer(self, request: Request, options: Options, seen: Field = "") -> Response:
        return self._start(request, replace(self._waiting(seen), options=options), is_trial=True)

    @route("POST", "/import/confirm")
    def confirm(self, request: Request, options: Options, seen: Field = "") -> Response:
        """Options that were typed since the trial get a trial of their own first."""
        upload = self._waiting(seen)
        return self._start(
            request, replace(upload, options=options), is_trial=options != upload.options
        )

    @route("POST", "/import/cancel")
    def cancel(self, seen: Field = "") -> Response:
        if (job := self._job.progress()).is_running or (job.result and job.result.folder != seen):
            raise HTTPException(409, CHANGED)
        self._job.clear()
        self._clear_files()
        return Done("/import", "Nothing was imported.")

    @route("POST", "/import/undo")
    def undo(self, request: Request, number: Annotated[int, Form()]) -> Response:
        knowledge = self.ready().knowledge
        importer = Importer(
            self.settings, self.store, lambda: knowledge, untracked, person_of(request).name
        )
        importer.undo(number)
        if not self._job.progress().is_running:
            self._job.clear()
        return Done("/import", "The import is undone.")

    @cached_property
    def _job(self) -> Job[Upload]:
        return Job(self.store, "import", Upload)

    def _waiting(self, seen: str) -> Upload:
        if not ((upload := self._job.progress().result) and upload.folder == seen):
            raise HTTPException(409, CHANGED)
        if not self._path(upload).exists():
            raise UserError(GONE)
        return upload

    def _path(self, upload: Upload) -> Path:
        return self.settings.env.home / UPLOADS / upload.folder / upload.name

    def _clear_files(self) -> None:
        shutil.rmtree(self.settings.env.home / UPLOADS, ignore_errors=True)

    def _start(self, request: Request, upload: Upload, *, is_trial: bool) -> Response:
        settings, path, author = self.settings, self._path(upload), person_of(request).name

        def add(importer: Importer) -> ImportReport:
            return replace(importer, author=author).add_file(path, upload.options)

        def work(track: Track) -> Upload:
            try:
                if is_trial:
                    return replace(
                        upload, report=try_import(settings, add, track, facts=True), problem=""
                    )
                report = add(Importer(settings, self.store, self._knowledge, track))
            except EXPECTED_ERRORS as error:
                return replace(
                    upload, report=None, problem=str(error).replace(str(path), path.name)
                )
            self._clear_files()
            return replace(upload, report=report)

        self._job.start("Reading the file" if is_trial else "Importing", work, settings.now())
        return Done("/import")

    def _knowledge(self) -> Knowledge:
        """A first import need not wait for Rasa."""
        return (
            self.assistant.knowledge
            if self.assistant.ready
            else open_knowledge(self.settings, self.store)
        )


@dataclass(frozen=True)
class Replayed:
    account: str
    report: ReplayReport


def replay_job(store: Store) -> Job[Replayed]:
    return Job(store, "replay", Replayed)


class Replays(Section):
    @route("GET", "/replay", Access.AGENTS)
    def report(self, request: Request) -> Response:
        job = replay_job(self.store).progress()
        report = job.result.report if job.result else None
        charts = replay_charts(report) if report else []
        return self.show(
            request,
            "reports/replay",
            job=job,
            report=report,
            charts=charts,
            poll=1 if job.is_running else None,
        )

    @route("POST", "/replay")
    def start(self, account: Field = "", today: Annotated[bool, Form()] = False) -> Response:
        assistant, settings, known = self.ready(), self.settings, account_names(self.store)
        if not (chosen := [name for name in known if account in ("", name)]):
            raise UserError("There is no history to replay. `dmdesk import` adds one.")

        def work(track: Track) -> Replayed:
            return Replayed(account, replay(settings, assistant, chosen, track, today=today))

        replay_job(self.store).start("Replaying", work, settings.now())
        return Done("/replay")

    @route("GET", "/replay/report.html")
    def file(self) -> Response:
        if not (replayed := replay_job(self.store).progress().result):
            raise HTTPException(404, "Run the replay first.")
        return download(replay_page(replayed.report), "replay.html", "text/html")
