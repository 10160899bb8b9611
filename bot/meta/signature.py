"""Checking that a request comes from Meta."""

import hmac
from collections.abc import Iterable


def is_signed(body: bytes, header: str | None, app_secrets: Iterable[str]) -> bool:
    """Check X-Hub-Signature-256 against the body as it arrived; re-serialised JSON differs."""
    digests = (hmac.digest(secret.encode(), body, "sha256").hex() for secret in app_secrets)
    return any(matches(header, f"sha256={digest}") for digest in digests)


def matches(given: str | None, expected: str) -> bool:
    """Compare in constant time, as bytes, since `compare_digest` refuses non-ASCII strings."""
    return bool(given and hmac.compare_digest(given.encode(errors="replace"), expected.encode()))
