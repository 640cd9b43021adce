import pytest

from tracer.commands import main


@pytest.fixture(scope="session")
def course(tmp_path_factory):
    """The built-in course, in both formats."""
    folder = tmp_path_factory.mktemp("course")
    for format in ("html", "markdown"):
        with pytest.raises(SystemExit, match=r"^0$"):
            main(["build", "-o", str(folder), "--format", format])
    return folder
