"""Keeping several processes that serve one socket alive."""

import multiprocessing
import os
import signal
import sys
import time
from collections.abc import Callable
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess

from topogames.core.errors import TopogamesError
from topogames.core.machine import exit_with

Serve = Callable[[Callable[[], None]], None]
"""Serves until a signal comes, and makes the call once it is listening. It must pickle."""

RESTART_PAUSE = 0.5


def supervise(serve: Serve, count: int, on_listening: Callable[[], None]) -> None:
    """Run ``count`` workers, and replace any that dies, until a signal comes."""
    context = multiprocessing.get_context("spawn")
    workers: list[BaseProcess] = []
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    heard, listening = context.Pipe(duplex=False)
    started = 0
    try:
        while True:
            workers = [worker for worker in workers if worker.is_alive()]
            while len(workers) < count:
                arguments = serve, listening.send_bytes, os.getpid()
                workers.append(context.Process(target=_work, args=arguments))
                workers[-1].start()
            if heard in wait([heard, *(worker.sentinel for worker in workers)]):
                heard.recv_bytes()
                if (started := started + 1) == count:
                    on_listening()
            else:
                time.sleep(RESTART_PAUSE)
    finally:
        for worker in workers:
            worker.terminate()
        for worker in workers:
            worker.join()


def _work(serve: Serve, report: Callable[[bytes], None], parent: int) -> None:
    exit_with(parent)
    try:
        serve(lambda: report(b""))
    except KeyboardInterrupt:
        pass
    except TopogamesError as error:
        sys.exit(f"A worker can't start: {error}")
