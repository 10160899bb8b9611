"""Importing by upload, and the replay."""

import shutil
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

from fastapi import APIRouter, HTTPException, Request, Response, UploadFile
from fastapi.responses import HTMLResponse

from bot.console.guard import Field
from bot.console.jobs import Job
from bot.console.pages.replay import replay_charts, replay_page
from bot.console.responses import Section, go_to, show
from bot.console.visits import Notice
from bot.curation.importing.report import ImportReport, report_rows
from bot.curation.importing.run import Importer, ImportOptions
from bot.home.errors import EXPECTED_ERRORS, UserError
from bot.proof.replay.report import ReplayReport, replay
from knowledge.history.accounts import account_names
from knowledge.history.derivation import Track
from knowledge.history.erasure import erasures_so_far

BUSY = Notice("Another import is running, so this file was not imported.", is_problem=True)
DAY_FIRST = {"day": True, "month": False}
MAX_NAME = 60


@dataclass(eq=False)
class Imports(Section):
    job: Job[ImportReport] = field(default_factory=Job)

    def add_to(self, router: APIRouter) -> None:
        router.get("/import")(self.form)
        router.post("/import")(self.upload)

    def form(self, request: Request) -> Response:
        self.ready()
        job = self.job.snapshot()
        rows = job.result and list(report_rows(job.result))
        return show(request, "import", job=job, rows=rows, accounts=account_names(self.store))

    def upload(
        self,
        request: Request,
        file: UploadFile,
        account: Field = "",
        as_of: Field = "",
        order: Field = "",
        currency: Field = "",
    ) -> Response:
        knowledge, folder = self.ready().knowledge, TemporaryDirectory()
        name = "".join(filter(str.isprintable, Path(file.filename or "").name))[-MAX_NAME:]
        path = Path(folder.name) / (name.strip(". ") or "upload")
        with path.open("wb") as copy:
            shutil.copyfileobj(file.file, copy)
        accounts = tuple(filter(None, map(str.strip, account.split(","))))
        options = ImportOptions(accounts, as_of, DAY_FIRST.get(order), currency.strip() or None)

        def add(track: Track) -> ImportReport:
            with folder:
                try:
                    importer = Importer(self.settings, self.store, lambda: knowledge, track)
                    return importer.add_file(path, options)
                except EXPECTED_ERRORS as error:
                    raise UserError(str(error).replace(str(path), path.name)) from error

        if self.job.start("Reading the file", add):
            return go_to(request, "/import")
        folder.cleanup()
        return go_to(request, "/import", BUSY)


@dataclass(eq=False)
class Replays(Section):
    """The report is kept in memory, until something is erased that it might quote."""

    job: Job[ReplayReport] = field(default_factory=Job)
    erased: object = None

    def add_to(self, router: APIRouter) -> None:
        router.get("/replay")(self.report)
        router.post("/replay")(self.start)
        router.get("/replay/report.html")(self.download)

    def report(self, request: Request) -> Response:
        job = self._job()
        charts = job.result and replay_charts(job.result)
        return show(request, "replay", job=job, report=job.result, charts=charts)

    def start(self, request: Request) -> Response:
        assistant, accounts = self.ready(), account_names(self.store)
        erased = erasures_so_far(self.store)
        if self.job.start(
            "Replaying", lambda track: replay(self.settings, assistant, accounts, track)
        ):
            self.erased = erased
        return go_to(request, "/replay")

    def download(self) -> Response:
        if not (report := self._job().result):
            raise HTTPException(404, "Run the replay first.")
        return HTMLResponse(replay_page(report))

    def _job(self) -> Job[ReplayReport]:
        if self.job.result and erasures_so_far(self.store) != self.erased:
            self.job.result = None
            self.job.error = "Messages that the report may quote have been erased. Run it again."
        return self.job.snapshot()
