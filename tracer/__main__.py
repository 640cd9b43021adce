"""`python -m tracer` equals `tracer`."""

from tracer.commands import main

main()
