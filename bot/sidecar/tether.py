"""`python tether.py PID MODULE ...` runs a module, and ends when its parent PID does.

It runs in Rasa's environment. A closed pipe is not enough, as Rasa reads none while it loads.
"""

import os
import runpy
import sys
import time
from threading import Thread


def watch(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(0.2)
    os._exit(1)


if __name__ == "__main__":
    Thread(target=watch, args=(int(sys.argv[1]),), daemon=True).start()
    sys.argv = sys.argv[2:]
    runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)
