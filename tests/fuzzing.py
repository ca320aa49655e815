"""What any bytes must do to each of our readers: give a result, or our own error with a place.

The property tests run these briefly. For a long, coverage-guided run, install atheris and:

    python tests/fuzzing.py documents|expressions|dice|keys|tables [CORPUS_FOLDER] -max_total_time=600
"""

import re
import sys
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SEEDS = {
    "documents": [
        *ROOT.glob("tests/language/*"),
        *ROOT.glob("tests/mistakes/*"),
        ROOT / "examples/skirmish.yaml",
    ],
    "tables": list(ROOT.glob("tests/fixtures/tables/*")),
}
ENDINGS = (".csv", ".md", ".txt", ".json", ".yaml", ".tsv")
AROUND_AN_EXPRESSION = """
format: 1
name: fuzz
sheet: {hp: int, luck: {type: int, optional: true}, arm: {row_of: t, default: 1}}
tables: {t: {roll: 1d4, columns: {n: number, d: dice}, rows: {1-3: [1/2, 1d4], 4: [2, 3]}}, w: {rows: {a: x, b: y}}}
conditions: {c: {inputs: {n: {type: int, default: 1}}, modifiers: {hp: n}}}
actions:
  act: {inputs: {a: combatant, k: {one_of: [hp, luck], default: hp}}, steps: [{apply: c, to: a}, {let: {x: %s}}], outputs: [x]}
"""


@contextmanager
def located_errors():
    from interpreter import RulesError

    try:
        yield
    except RulesError as error:
        assert any(place for _, place in error.problems), error.problems
        assert str(error)


def documents(data, folder):
    from interpreter.book.contents import KINDS, Contents
    from interpreter.ruleset import check

    (folder / "fuzz.yaml").write_bytes(data)
    with located_errors():
        ruleset = check(folder / "fuzz.yaml")
        ruleset.test()
        contents = Contents(ruleset)
        for section in KINDS:
            for name in getattr(ruleset.program, section):
                contents.article(section, name)


def expressions(data, folder):
    import json

    from interpreter import InputError, LimitError, RulesError, roll
    from interpreter.ruleset import check

    text = data.decode(errors="ignore")
    with suppress(InputError, LimitError, RulesError):
        roll(text)
    (folder / "fuzz.yaml").write_text(
        AROUND_AN_EXPRESSION % json.dumps(text, ensure_ascii=False), encoding="utf-8"
    )
    with located_errors():
        json.dumps(check(folder / "fuzz.yaml").resolve("act", {"a": {"hp": 3}}).as_dict())


def dice(data, folder):
    from interpreter import RulesError, roll

    try:
        roll(data.decode(errors="ignore"), seed=1).as_dict()
    except RulesError as error:
        advice = re.sub("'.*'", "", str(error), flags=re.DOTALL)
        assert not re.search(r"\bstep\b|YAML|roll_", advice), error


def keys(data, folder):
    from interpreter import RulesError
    from interpreter.language.ranges import label, ownership, read_key, without

    with suppress(RulesError):
        found = [spans for key in data.decode(errors="ignore").split("\n") if (spans := read_key(key))]
        covered, _ = ownership(found)
        for spans in found:
            assert read_key(label(spans)) == spans or spans[0].high - spans[0].low == float("inf")
            assert without(spans, covered) == []


def tables(data, folder):
    from interpreter.ruleset import check
    from interpreter.tables.importing import import_tables, ruleset_text

    text = None
    with located_errors():
        found, _ = import_tables({folder / f"fuzz{ENDINGS[data[0] % len(ENDINGS) if data else 0]}": data[1:]})
        text = ruleset_text("fuzz", found)
    if text:
        (folder / "made.yaml").write_text(text, encoding="utf-8")
        assert len(check(folder / "made.yaml").program.tables) == len(found)


def seeds(reader):
    files = sorted(SEEDS.get(reader, ()))
    if reader == "tables":
        return [bytes([ENDINGS.index(file.suffix)]) + file.read_bytes() for file in files]
    written = {
        "expressions": [
            "4d6kh3 + (a.hp)d(4)!>=3",
            "[r.n / 2 for r in t if r.key != '4'][0]",
            "a[k] if w['a'] in ['x'] else min(1, t[2].d)",
        ],
        "dice": [
            "/r 6#{1d8!!,(1d4)d6k1}kh1/2 x 3 >= 4 # label",
            "[[floor(2d6[fire]e6/2)+1d20 adv]]",
            "-4dFpl1=2",
        ],
        "keys": ["1-5\n6 to 9\n97-00", "-2 - -1\n25+\n14 or less\n1, 3, 5\n≥7\n3..5"],
    }
    return [file.read_bytes() for file in files] or [text.encode() for text in written[reader]]


if __name__ == "__main__":
    import atheris

    sys.path.insert(0, str(ROOT))
    with atheris.instrument_imports(include=["interpreter"]):
        import pkgutil

        import interpreter

        for module in pkgutil.walk_packages(interpreter.__path__, "interpreter."):
            __import__(module.name)
    reader = sys.argv.pop(1)
    with tempfile.TemporaryDirectory() as corpus, tempfile.TemporaryDirectory() as scratch:
        for number, seed in enumerate(seeds(reader)):
            Path(corpus, str(number)).write_bytes(seed)
        atheris.Setup([*sys.argv, corpus], lambda data: globals()[reader](data, Path(scratch)))
        atheris.Fuzz()
