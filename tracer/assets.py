"""Finds the files that ship with the package."""

from pathlib import Path


def folder(name: str) -> Path:
    """`templates` or `examples`: inside the package in a wheel, beside it in a checkout.

    The search starts from this file, so a checkout never uses an installed wheel's copy.
    """
    package = Path(__file__).resolve().parent
    return package / name if (package / name).is_dir() else package.parent / name
