"""Checking that a request comes from Meta."""

import hashlib
import hmac


def is_signed(body: bytes, header: str | None, app_secret: str) -> bool:
    """Check X-Hub-Signature-256 against the body as it arrived; re-serialised JSON differs."""
    digest = hmac.new(app_secret.encode(), body, hashlib.sha256).hexdigest()
    return matches(header, f"sha256={digest}")


def matches(given: str | None, expected: str) -> bool:
    """Compare in constant time, as bytes, since `compare_digest` refuses non-ASCII strings."""
    return bool(given and hmac.compare_digest(given.encode(errors="replace"), expected.encode()))
