"""The first page: a game to house-rule, a ruleset in this folder, a new game, or a table to import."""

import asyncio
from functools import partial
from typing import Any

from nicegui import ui

from ..authoring.starters import game_starters
from ..errors import Problem, RulesError
from ..inputs.files import shipped
from ..workbench.additions import new_game_form, ruleset_from_tables
from ..workbench.outline import rulesets_in
from .forms import fill_in
from .pane import View, file_button, tell_error
from .shared import OpenRulesets


async def go_to_rules(open_rulesets: OpenRulesets, rules: str, warnings: list[Problem] | None = None) -> None:
    try:
        number = await asyncio.to_thread(open_rulesets.open, rules)
    except RulesError as error:
        tell_error(error)
        return
    open_rulesets.all[number].warnings = warnings or []
    ui.navigate.to(f"/rules/{number}")


def start_page(open_rulesets: OpenRulesets) -> None:
    open_rules = partial(go_to_rules, open_rulesets)

    async def take(file: str, data: bytes) -> None:
        try:
            path, warnings = await asyncio.to_thread(ruleset_from_tables, open_rulesets.folder, file, data)
        except RulesError as error:
            tell_error(error)
            return
        await open_rules(str(path), warnings)

    async def begin(starter: str) -> None:
        if (saved := await fill_in(None, new_game_form(open_rulesets.folder, starter))) and saved.subject:
            await open_rules(saved.subject.name)

    own = [
        {
            "path": str(path),
            "file": path.relative_to(open_rulesets.folder).as_posix(),
            "about": _about(document),
        }
        for path, document in rulesets_in(open_rulesets.folder).items()
    ]
    with ui.element("div").classes("start"):
        View().show(
            "start",
            games=shipped(),
            own=own,
            folder=open_rulesets.folder.name,
            open=open_rules,
            starters=game_starters(),
            begin=begin,
        )
        file_button("Choose a file", "upload", take).classes(replace="action outlined")


def _about(document: Any) -> str:
    bases = ", ".join(base.text or base["ruleset"].text for base in document["extends"].items)
    return f"House rules for {bases}" if bases else str(document["title"].text or document["about"].text)
