"""`python -m tracer` equals `tracer`."""

import sys


def main() -> None:
    try:
        from tracer import commands  # slow enough for a Ctrl-C to land in

        commands.main()
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()
