"""Leaving the cores to the webhook."""

import os
import sys

NICENESS = 8


def step_back() -> None:
    """Lower the priority of this thread, and of the threads and processes that it starts."""
    if sys.platform == "linux":  # elsewhere it would slow the whole process, webhook included
        os.nice(NICENESS)
