import shlex
from typing import NamedTuple

import pytest
from support import as_json

from interpreter.cli import run


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return as_json(self.out)


@pytest.fixture(autouse=True)
def scratch_folder(tmp_path, tmp_path_factory, monkeypatch):
    """Every test works in an empty folder, and never touches the user's cache."""
    monkeypatch.setenv("RULEWRIGHT_CACHE", str(tmp_path_factory.getbasetemp() / "cache"))
    for name in ("RULEWRIGHT_RULESET", "NO_COLOR"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def cli(capsys):
    """Runs a command line in this process, and insists on its exit status."""

    def command(line, status=0):
        capsys.readouterr()
        ran = Ran(run(shlex.split(line)), *capsys.readouterr())
        assert status in (None, ran.status), ran
        return ran

    return command
