"""An HTTP server on a free loopback port, and waiting for things to happen."""

import json
import socket
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from typing import Any, TypeVar
from urllib.parse import parse_qsl

T = TypeVar("T")

HOST = "127.0.0.1"
DEADLINE_SECONDS = 60


def eventually(
    probe: Callable[[], T | None], seconds: float = DEADLINE_SECONDS, pause: float = 0.02
) -> T:
    """Poll until the probe returns something true, and return that."""
    deadline = time.monotonic() + seconds
    while not (result := probe()):
        if time.monotonic() > deadline:
            raise AssertionError(f"Still not true after {seconds} s: {probe}")
        time.sleep(pause)
    return result


def free_port() -> int:
    with socket.create_server((HOST, 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def refusing_url() -> Iterator[str]:
    """An address that refuses connections. Its port stays reserved, so nothing else is there."""
    with socket.socket() as reserved:
        reserved.bind((HOST, 0))
        yield f"http://{HOST}:{reserved.getsockname()[1]}"


@dataclass(frozen=True)
class Call:
    path: str
    authorization: str
    body: dict[str, Any]
    method: str = "POST"
    headers: dict[str, str] = field(default_factory=dict, compare=False)


@dataclass(frozen=True)
class Reply:
    """A body that is not a string is sent as JSON."""

    body: Any
    status: int = 200
    headers: dict[str, str] = field(default_factory=dict)


@contextmanager
def http_server(answer: Callable[[Call], Reply | None]) -> Iterator[str]:
    """Serve and yield the address. An answer of None drops the connection."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            if reply := answer(_read(self)):
                with suppress(ConnectionError):
                    _write(self, reply)

        do_GET = do_POST

        def log_message(self, *_):
            pass

    class Server(ThreadingHTTPServer):
        request_queue_size = 128

        def handle_error(self, *arguments):
            """A client that was killed leaves half a request."""
            if not isinstance(sys.exception(), ConnectionError | json.JSONDecodeError):
                super().handle_error(*arguments)

    with Server((HOST, 0), Handler) as server:
        Thread(target=server.serve_forever, args=(0.005,), daemon=True).start()
        try:
            yield f"http://{HOST}:{server.server_port}"
        finally:
            server.shutdown()


def _read(request: BaseHTTPRequestHandler) -> Call:
    raw = request.rfile.read(int(request.headers.get("Content-Length", 0))).decode()
    is_json = "json" in request.headers.get("Content-Type", "")
    body = json.loads(raw) if raw and is_json else dict(parse_qsl(raw))
    headers = {name.lower(): value for name, value in request.headers.items()}
    return Call(request.path, headers.get("authorization", ""), body, request.command, headers)


def _write(request: BaseHTTPRequestHandler, reply: Reply) -> None:
    content = (reply.body if isinstance(reply.body, str) else json.dumps(reply.body)).encode()
    request.send_response(reply.status)
    headers = {"Content-Type": "application/json", "Content-Length": str(len(content))}
    for name, value in (headers | reply.headers).items():
        request.send_header(name, value)
    request.end_headers()
    request.wfile.write(content)
