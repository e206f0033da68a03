"""For work that is spread over processes, where `teams` spreads it over threads."""

import multiprocessing
import os
import signal
import threading


def serve_the_parent() -> None:
    """A pool's initializer: leave interrupts to it, and end with it even if it is killed."""

    def outlive_nobody() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=outlive_nobody, daemon=True).start()
