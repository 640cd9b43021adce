"""Run tracer from a checkout: `python cli.py ...` equals `tracer ...`."""

from tracer.commands import main

if __name__ == "__main__":
    main()
