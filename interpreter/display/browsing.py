"""A ruleset's contents in a terminal."""

import re
from collections.abc import Iterable, Iterator
from textwrap import fill

from ..book.contents import Article, Contents
from ..book.differences import Change, change_text
from ..book.wording import Worded
from ..loader.merge.numbered_rules import Rule
from ..spelling import listing, spaced, titled
from .lines import Line, Piece, columns, faint, strong

PAGE_WIDTH = 110
HOUSE_RULE = "house rule"


def rule_text(rule: Rule) -> str:
    text = re.sub(r"\*(\([a-z ]+\))\*|`", r"\1", rule.text) + f" ({rule.mark})" * bool(rule.mark)
    return fill(text, PAGE_WIDTH, initial_indent=f"{rule.number:>4}. ", subsequent_indent=" " * 6)


def overview(contents: Contents, rules: str) -> list[Line]:
    program, layers = contents.program, contents.ruleset.source.layers
    lines: list[Line] = [
        [strong(program.title or program.name), f" ({program.name})" if program.title else ""]
    ]
    lines += [fill(text, PAGE_WIDTH) for text in (program.about, *program.credit.split("\n")) if text]
    for chapter in contents.chapters:
        lines += ["", strong(chapter.heading)]
        lines += map(rule_text, chapter.rules)
    actions: list[list[Piece]] = [
        [action.name, action.about.split("\n")[0].split(". ")[0].removesuffix(".")]
        for action in program.actions.values()
        if not action.internal
    ]
    lines += ["", strong("Actions"), *columns(actions)] if actions else []
    for title, entries in (
        ("Tables", program.tables),
        (
            "Conditions",
            {name: one for name, one in program.written("conditions").items() if not one.is_quiet},
        ),
        ("Roster", program.roster),
        ("Constants", program.constants),
        ("Functions", program.written("functions")),
    ):
        names = [
            name + {"invented": "**", "inferred": "*"}.get(entry.basis, "") for name, entry in entries.items()
        ]
        lines += ["", strong(title), _wrapped(names)] if names else []
    lines += ["", strong("Sheet"), _wrapped(program.sheet.by_name)] if program.sheet.by_name else []
    lines += ["", strong("Scene"), _wrapped(program.scene.by_name)] if program.scene.by_name else []
    if any("*" in line for line in lines if isinstance(line, str)):
        lines += ["", faint("* inferred, ** invented")]
    if layers[1:]:
        bases = listing(layer.document["name"].text for layer in layers[:-1] if not layer.ancestors)
        lines += [
            "",
            strong(f"What differs from {bases}"),
            *(change_lines(contents.changes) or ["  Nothing."]),
        ]
    return [*lines, "", faint(f"For any of these, or the sheet: rulewright show -r {rules} NAME")]


def _wrapped(names: Iterable[str]) -> str:
    return fill(", ".join(names), PAGE_WIDTH, initial_indent="  ", subsequent_indent="  ")


def change_lines(changes: Iterable[Change]) -> list[Line]:
    return [[f"  {change.path}: {change_text(change)}  ", faint(f"({change.place})")] for change in changes]


def article_lines(article: Article, kind: str, house_files: set[str]) -> list[Line]:
    lines: list[Line] = [[strong(article.name), f" ({', '.join(filter(None, [kind, article.basis]))})"]]
    lines += [fill(article.about, PAGE_WIDTH)] if article.about else []
    lines += [f"  {', '.join(article.effects)}"] if article.effects else []
    if article.rows:
        header: list[list[Piece]] = [list(map(faint, article.headers))] if article.headers else []
        lines += columns(
            header + [[*row.cells, faint(HOUSE_RULE if row.is_house_rule else "")] for row in article.rows]
        )
    lines += [fill(fact, PAGE_WIDTH, initial_indent="  ", subsequent_indent="  ") for fact in article.facts]
    for heading, steps in article.all_steps.items():
        lines += [f"{heading or 'Steps'}:", *_numbered(steps, "  ", house_files)]
    return lines + ([strong("House rules"), *change_lines(article.changes)] if article.changes else [])


def handout_lines(title: str, articles: list[Article]) -> list[Line]:
    lines: list[Line] = [strong(title)]
    for article in articles:
        effects = [f"{titled(', '.join(article.effects))}."] * bool(article.effects)
        texts = filter(None, [article.about, *effects, *article.facts])
        lines += [
            "",
            strong(article.name),
            *(fill(text, PAGE_WIDTH, initial_indent="  ", subsequent_indent="  ") for text in texts),
        ]
        header: list[list[Piece]] = [list(map(faint, article.headers))] * bool(article.headers)
        lines += (
            columns(header + [[spaced(row.cells[0]), *row.cells[1:]] for row in article.rows])
            if article.rows
            else []
        )
        for heading, steps in article.all_steps.items():
            lines += [f"  {heading or 'Steps'}:", *_numbered(steps, "  ", set(), with_ids=False)]
    return lines if articles else [*lines, "These rules change nothing."]


def _numbered(
    steps: list[Worded], indent: str, house_files: set[str], *, with_ids: bool = True
) -> Iterator[Line]:
    for number, step in enumerate(steps, 1):
        marks = ", ".join(
            filter(
                None,
                [
                    f"id: {step.id}" if step.id and with_ids else "",
                    HOUSE_RULE if step.file in house_files else "",
                ],
            )
        )
        text = fill(
            step.text, PAGE_WIDTH, initial_indent=f"{indent}{number}. ", subsequent_indent=f"{indent}   "
        )
        yield [text, faint(f"  [{marks}]" if marks else "")]
        yield from _numbered(step.inner, f"{indent}   ", house_files, with_ids=with_ids)
