"""The built playground, and Firefox."""

import os
import shutil
import socket

import pytest

from tracer.commands import main


@pytest.fixture(scope="session")
def npm():
    if not shutil.which("npm"):
        pytest.skip("no npm on PATH, so the playground's runtime cannot be fetched")


@pytest.fixture(scope="session")
def site(npm, tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    (folder / "one.md").write_text("```tracer\ntrace --labels 1,0,1 --predictions 1,1,1\n```\n")
    with pytest.raises(SystemExit, match=r"^0$"):
        main(["build", str(folder / "one.md"), "-o", str(folder), "--playground"])
    return folder


@pytest.fixture
def firefox(fonts, monkeypatch, tmp_path):
    path = next(filter(None, map(shutil.which, ("firefox-esr", "firefox"))), None)
    if path is None:
        pytest.skip("no Firefox on PATH")
    from marionette_driver.marionette import Marionette

    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    monkeypatch.setattr(os, "environ", fonts | {"HOME": str(tmp_path)})
    client = Marionette(bin=path, port=port, headless=True, gecko_log=str(tmp_path / "log"))
    client.start_session()
    client.timeout.implicit = 60
    yield client
    client.quit(in_app=False)
    client.cleanup()
