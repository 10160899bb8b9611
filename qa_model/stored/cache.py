"""Where downloaded data and paraphrases are kept."""

import os
from pathlib import Path

from platformdirs import user_cache_path


def cache_folder() -> Path:
    return Path(os.environ.get("DMDESK_CACHE") or user_cache_path("dmdesk"))
