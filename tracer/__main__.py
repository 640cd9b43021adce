"""`python -m tracer` equals `tracer`."""

import gc
import os
import sys


def main() -> None:
    # A run makes few cycles, so frequent searches for them, and the last at exit, only cost time.
    gc.set_threshold(200_000)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # NumPy's others would only spin
    try:
        from tracer import commands  # slow enough for a Ctrl-C to land in

        commands.main()
    except KeyboardInterrupt:
        sys.exit(130)
    finally:
        gc.freeze()


if __name__ == "__main__":
    if not sys.flags.safe_path:
        # The current folder goes last, or a learner's random.py there would hide Python's own.
        sys.path.append(sys.path.pop(0))
    main()
