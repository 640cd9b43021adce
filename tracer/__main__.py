"""`python -m tracer` equals `tracer`."""

import gc
import sys


def main() -> None:
    # A run makes few cycles, so frequent searches for them, and the last at exit, only cost time.
    gc.set_threshold(200_000)
    try:
        from tracer import commands  # slow enough for a Ctrl-C to land in

        commands.main()
    except KeyboardInterrupt:
        sys.exit(130)
    finally:
        gc.freeze()


if __name__ == "__main__":
    main()
