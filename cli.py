"""Run tracer from a checkout: `python cli.py ...` equals `tracer ...`."""

from tracer.__main__ import main

if __name__ == "__main__":
    main()
