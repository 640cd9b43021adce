"""The process that runs a learner's file. It ends itself when one call lasts too long.

Standard input has the request. Standard output has a pickle of each call, and then of the
findings or the error. Standard error has Python's own record of where a stop or a crash came.
"""

import faulthandler
import os
import pickle
import sys
import threading
import time
import traceback
from os import _exit
from types import FrameType
from typing import NoReturn

from tracer.errors import InputError
from tracer.exercises.source import examine_source
from tracer.options.table import as_flag
from tracer.phrases import options_spelt

# For one call. Work is the processor's time, which a busy machine does not stretch.
WORK_SECONDS = 2
WAIT_SECONDS = 5
IMPORT_SECONDS = 60
MEMORY = 2 * 2**30
_TICK = 0.1


class _Watch(threading.Thread):
    """Some calls give this thread no turn. So each turn sets a timer that needs none."""

    def __init__(self, folder: str, record: int) -> None:
        super().__init__(daemon=True)
        self.folder, self.record = folder, record
        self.is_running = False
        self.restart()

    def restart(self) -> None:
        self.since = time.process_time(), time.monotonic()

    def run(self) -> None:
        importing = 0.0
        while True:
            is_importing = self._is_importing()
            importing = importing + _TICK if is_importing else 0
            if not self.is_running or 0 < importing < IMPORT_SECONDS:
                self.restart()
            worked, waited = time.process_time() - self.since[0], time.monotonic() - self.since[1]
            if worked > WORK_SECONDS or waited > WAIT_SECONDS:
                os.write(self.record, b"Timeout (as faulthandler would write)\n")
                self.leave(1)
            seconds = IMPORT_SECONDS if is_importing else WAIT_SECONDS
            faulthandler.dump_traceback_later(seconds, file=self.record, exit=True)
            time.sleep(_TICK)

    def leave(self, status: int) -> NoReturn:
        faulthandler.dump_traceback(self.record)
        _exit(status)

    def _is_importing(self) -> bool:
        """A large library takes long to load, and that is no fault of the learner's."""
        frame: FrameType | None = sys._current_frames()[threading.main_thread().ident or 0]
        while frame and os.path.dirname(frame.f_code.co_filename) != self.folder:
            if frame.f_code.co_filename.startswith("<frozen importlib"):
                return True
            frame = frame.f_back
        return False


def _limit_memory() -> None:
    """Other systems do not enforce this, and have only the limit on time."""
    if sys.platform == "linux":
        import resource

        now, most = resource.getrlimit(resource.RLIMIT_DATA)
        if not 0 <= now < MEMORY:
            resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, most))


def main() -> None:
    text, filename, function, exercise, given_up = pickle.load(sys.stdin.buffer)
    messages, record = os.fdopen(os.dup(1), "wb"), os.dup(2)
    for stream in (0, 1, 2):
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    faulthandler.enable(record, all_threads=False)
    _limit_memory()
    folder = os.path.dirname(filename)
    sys.path.append(folder)  # last, so that a random.py there hides no standard module
    sys.argv, sys.dont_write_bytecode = [filename], True
    watch = _Watch(folder, record)
    watch.start()
    os._exit = watch.leave  # so that the report has its line

    def send(message: object) -> None:
        watch.is_running = False
        messages.write(pickle.dumps(message))
        messages.flush()
        watch.restart()
        watch.is_running = True

    try:
        with options_spelt(as_flag):
            send(examine_source(text, filename, function, exercise, send, given_up))
    except InputError as error:
        send(error)
    except BaseException:
        os.write(record, traceback.format_exc().encode())
    _exit(0)  # without waiting for any thread of the learner's
