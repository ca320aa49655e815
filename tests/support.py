import json
import shlex
import shutil
import signal
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

import pytest

import interpreter as rulewright

ROOT = Path(__file__).resolve().parent.parent
FIXTURES = ROOT / "tests" / "fixtures"
GAMES = ["oa", "staredown", "solar-blades", "bhakashal", "harp"]
DUELLISTS = {"attacker": "veteran", "target": "thug"}


def as_json(text):
    def refuse(constant):
        raise AssertionError(f"{constant} is not JSON")

    return json.loads(text, parse_constant=refuse)


def write(name, text):
    path = Path(name).absolute()
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(dedent(text).lstrip("\n"), encoding="utf-8")
    return path


def write_rules(text, name="rules"):
    return write(f"{name}.yaml", f"format: 1\nname: {Path(name).name}\n{dedent(text)}")


def rules(text, name="rules"):
    return rulewright.load(write_rules(text, name))


def steps(*written, outputs=(), more=""):
    """A ruleset whose one action, `act`, has these steps."""
    return rules(f"actions:\n  act: {json.dumps({'steps': written, 'outputs': outputs})}\n{dedent(more)}")


def failure(work, *args, **options):
    with pytest.raises(rulewright.RulesError) as caught:
        work(*args, **options)
    return str(caught.value)


def copy_skirmish():
    for name in ("skirmish", "bloodier", "ambush"):
        shutil.copy(ROOT / "examples" / f"{name}.yaml", ".")


def edit(name, old, new):
    text = Path(name).read_text(encoding="utf-8")
    assert old in text
    Path(name).write_text(text.replace(old, new, 1), encoding="utf-8")


def interruptible():
    """A process started in the background would otherwise inherit an order to ignore Ctrl-C."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def spawn(line, **options):
    piped = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen([sys.executable, ROOT / "cli.py", *shlex.split(line)], **piped | options)


def imported(cli, file):
    """Whatever is imported also passes its check, and can be rolled."""
    document = cli(f"table import '{file}' -o made.yaml --force --json").json
    is_short = any("can't roll" in warning for warning in document["warnings"])
    assert ["can't reach" in one["message"] for one in cli("check made.yaml --json").json["warnings"]] == [
        True
    ] * is_short
    for table in document["tables"]:
        if table["roll"] and not any("gap" in warning for warning in document["warnings"]):
            assert cli(f"table roll -r made.yaml {table['name']} --json").json["cells"]
    return document


def as_it_was(now, then, ignored=()):
    """`now` without the keys that have been added since."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {
            key: then[key] if key in ignored else as_it_was(now[key], then[key], ignored)
            for key in then
            if key in now or key in ignored
        }
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return [as_it_was(*pair, ignored) for pair in zip(now, then, strict=True)]
    return now
