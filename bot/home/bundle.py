"""Files that lie at the root of a checkout, and inside the package in an installed copy."""

from pathlib import Path

OWN_PACKAGES = ("bot", "ingest", "knowledge", "qa_model")
_PACKAGE = Path(__file__).resolve().parents[1]
ROOT = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent
