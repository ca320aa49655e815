"""Reading rulesets: which there are, what is in one, and the whole as a page."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from ..api.contents import KINDS, Contents
from ..api.differences import change_text
from ..api.files import example_encounters, example_rulesets, shipped
from ..api.samples import sample_command
from ..errors import InputError
from ..show.browsing import article_lines, overview, rule_text
from ..show.lines import Line, columns, faint, strong
from ..spelling import find, offer
from ..write.outputs import OutputFile
from .loading import loaded, named_ruleset
from .options import command, force_option, json_option, rules_option
from .output import report


@command("list")
@json_option
def list_command(as_json: bool) -> None:
    """The rulesets and example encounters that can be named."""
    found = shipped()
    lines = [
        *columns([[strong(one["name"]), one["title"]] for one in found], indent=""),
        faint("Name one with -r, or give the path of your own."),
        "",
        f"Small examples: {', '.join(example_rulesets())}",
        f"Encounters for simulate and play: {', '.join(encounters := example_encounters())}",
    ]
    report(as_json, lambda: {"rulesets": found, "encounters": encounters}, lambda: lines)


@command("show")
@rules_option
@click.argument("name", required=False)
@json_option
def show_command(rules: str | None, name: str | None, as_json: bool) -> None:
    """A ruleset's contents, or one thing in it."""
    rules = named_ruleset(rules)
    contents = Contents(loaded(rules))
    program = contents.program
    if name is None:
        document: dict[str, Any] = {
            key: getattr(program, key) for key in ("name", "title", "about", "credit")
        }
        document |= {section: list(getattr(program, section)) for section in KINDS} | {
            "sheet": list(program.sheet.by_name)
        }
        document["actions"] = [action.name for action in program.actions.values() if not action.internal]
        document["rules"] = [
            {
                "heading": chapter.heading,
                "number": rule.number,
                "text": rule.text,
                "changed_by": rule.changed_by,
            }
            for chapter in contents.chapters
            for rule in chapter.rules
        ]
        document["changes"] = [
            {"path": change.path, "change": change_text(change), "at": str(change.place)}
            for change in contents.changes
        ]
        report(as_json, lambda: document, lambda: overview(contents, rules))
        return
    chapters = contents.chapters if name.isdecimal() else []
    if numbered := [rule for chapter in chapters for rule in chapter.rules if rule.number == name]:
        texts = [
            {"number": rule.number, "text": rule.text, "changed_by": rule.changed_by} for rule in numbered
        ]
        report(as_json, lambda: {"rules": texts}, lambda: map(rule_text, numbered))
        return
    articles = {
        kind: contents.article(section, found)
        for section, kind in KINDS.items()
        if (found := find(name, getattr(program, section)))
    }
    if (
        not articles
        and (
            whole := {
                "sheet": contents.sheet,
                "scene": contents.scene,
                "fight": contents.fight,
                "constants": contents.constants,
            }.get(name.lower())
        )
        and (article := whole())
    ):
        articles[program.name] = article
    if not articles:
        known = [one for section in KINDS for one in getattr(program, section)]
        raise InputError(f"{program.name} has nothing called '{name}'. {offer(name, known)}")
    lines: list[Line] = []
    for kind, article in articles.items():
        lines += article_lines(article, kind, contents.house_files)
        lines += (
            ["Try:", f"  {sample_command(contents.ruleset, program.actions[article.name], rules)}"]
            if kind == "action"
            else []
        )
    documents = [
        {"kind": kind} | asdict(article) | {"changes": [change_text(change) for change in article.changes]}
        for kind, article in articles.items()
    ]
    report(as_json, lambda: {"entries": documents}, lambda: lines)


@command("book")
@rules_option
@click.option(
    "-o", "--output", type=click.Path(path_type=Path), metavar="FILE.html", help="By default NAME.html."
)
@force_option
@json_option
def book_command(rules: str | None, output: Path | None, force: bool, as_json: bool) -> None:
    """Write the rules as one page to read and print."""
    from ..show.pages import book_page

    ruleset = loaded(rules)
    file = output or Path(f"{Path(ruleset.name).name}.html")
    OutputFile(file, "a book", force).save(book_page(Contents(ruleset)).encode())
    report(as_json, lambda: {"file": str(file)}, lambda: [f"Wrote {file}."])
