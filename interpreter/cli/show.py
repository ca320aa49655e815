"""`show`: a ruleset's contents, or one thing in it."""

from dataclasses import asdict
from typing import Any

import click

from ..authoring.samples import sample_command
from ..book.contents import KINDS, Contents
from ..book.differences import change_text
from ..display.browsing import article_lines, overview, rule_text
from ..display.lines import Line
from ..errors import InputError
from ..spelling import find, offer
from ..text import printable
from .loading import loaded, named_ruleset
from .options import command, json_option, rules_option
from .output import emit_file, emit_json, report


@command("show")
@rules_option
@click.argument("name", required=False)
@click.option("--yaml", "as_yaml", is_flag=True, help="Print it as it is written, to copy into a house rule.")
@json_option
def show_command(rules: str | None, name: str | None, as_yaml: bool, as_json: bool) -> None:
    """A ruleset's contents, or one thing in it."""
    rules = named_ruleset(rules)
    contents = Contents(loaded(rules))
    program = contents.program
    if as_yaml:
        from ..authoring.excerpts import excerpt

        text = excerpt(contents.ruleset.source, name)
        emit_json({"yaml": text}) if as_json else emit_file(printable(text))
        return
    if name is None:
        document: dict[str, Any] = {
            key: getattr(program, key) for key in ("name", "title", "about", "credit")
        }
        document |= {section: list(program.written(section)) for section in KINDS} | {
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
        if (found := find(name, program.written(section)))
    }
    if (
        not articles
        and (
            whole := {
                "sheet": contents.sheet,
                "scene": contents.scene,
                "fight": contents.fight,
                "health": contents.health,
                "constants": contents.constants,
            }.get(name.lower())
        )
        and (article := whole())
    ):
        articles[program.name] = article
    if not articles:
        known = [one for section in KINDS for one in program.written(section)]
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
