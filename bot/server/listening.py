"""Ports, HTTP servers and the signals that stop them."""

import signal
import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import uvicorn
from fastapi import FastAPI

from bot.home.errors import UserError

REQUEST_DRAIN_SECONDS = 5


def listen(host: str, port: int, flag: str = "--") -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=1024)
    except (OSError, OverflowError) as error:
        advice = f"Choose another {flag}port or {flag}host."
        raise UserError(f"Cannot listen on {host} port {port}: {error}. {advice}") from error
    # Or a response's body waits 40 ms for its headers to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def http_server(app: FastAPI) -> uvicorn.Server:
    config = uvicorn.Config(
        app,
        ws="none",
        lifespan="off",
        log_config=None,
        log_level="warning",
        access_log=False,  # it would print the verify token
        timeout_graceful_shutdown=REQUEST_DRAIN_SECONDS,
    )
    return uvicorn.Server(config)


@contextmanager
def on_signals(stop: Callable[[], None]) -> Iterator[None]:
    """Uvicorn raises the signal again once it has stopped. These handlers absorb that too."""
    numbers = (signal.SIGINT, signal.SIGTERM)
    previous = {number: signal.signal(number, lambda *_: stop()) for number in numbers}
    try:
        yield
    finally:
        for number, handler in previous.items():
            signal.signal(number, handler)
