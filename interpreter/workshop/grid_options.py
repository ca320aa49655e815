"""A grid's columns and rows, as AG Grid takes them."""

import re
from typing import Any

from ..spelling import spaced
from ..text import printable
from ..workbench.grid_views import KEY, Column, GridView, RowView

LONG_TEXT = 28  # letters. A column with more takes the room that is left, and wraps
MOST_WRAPPED = 9  # columns. Among more, a wrapped one would make a row tall from out of sight
WRAPPED = {"flex": 2, "minWidth": 160, "wrapText": True, "autoHeight": True, "cellClass": "long"}
# Nothing from a ruleset is ever put into these scripts. They find it in the row's data, by a column's number.
CELL = {
    ":valueFormatter": "p => p.data?.inWords[p.colDef.field] || p.value || p.data?.usual[p.colDef.field] || ''",
    ":tooltipValueGetter": """p => p.data.tips[p.colDef.field]
        || (p.value?.length > 28 && !p.colDef.wrapText ? p.value : '')""",
    ":editable": "p => !p.data.isRemoved",
    "cellClassRules": {
        ":usual": "p => !p.value",
        ":in-block": "p => isInBlock(p.api, p.rowIndex, p.column)",
        ":changed": "p => p.data.changed.includes(p.colDef.field)",
        ":mistaken": "p => p.data.mistaken.includes(p.colDef.field)",
    },
}
# A menu, unless the edit began with a letter: then the word is typed.
OFFERING = """p => p.eventKey?.length !== 1 && p.colDef.context.includes(p.value ?? '')
    ? {component: 'agSelectCellEditor', params: {values: p.colDef.context}} : undefined"""


def column_options(view: GridView) -> list[dict[str, Any]]:
    key = Column(KEY, view.key_title, "", [], is_number=False)
    first, *cells = (_column(at, one, view) for at, one in enumerate([key, *view.columns]))
    chance = {"width": 70, "type": "rightAligned", "cellClass": "chance number"}
    is_narrow = len(view.columns) <= MOST_WRAPPED
    about = WRAPPED | {"cellClass": "about long"} if is_narrow else {"width": 260, "tooltipField": "about"}
    return [
        first | {"pinned": "left", "cellClass": "key"},
        *_extra("chance", any(one.chance for one in view.rows), chance),
        *cells,
        *_extra(
            "steps",
            any(one.steps for one in view.rows),
            {"headerName": "it also does", "flex": 2, "minWidth": 130},
        ),
        *_extra("basis", any(one.basis not in ("", "published") for one in view.rows), {"width": 76}),
        *_extra("about", any(one.about for one in view.rows), about),
    ]


def _extra(name: str, is_wanted: bool, options: dict[str, Any]) -> list[dict[str, Any]]:
    return [{"field": name, "headerName": name, "cellClass": name} | options] if is_wanted else []


def _column(at: int, column: Column, view: GridView) -> dict[str, Any]:
    texts = (
        one.in_words.get(column.name) or one.texts.get(column.name) or one.usual.get(column.name, "")
        for one in view.rows[:300]
    )
    letters = max(map(len, [*texts, *column.options]), default=0)
    heading = max(map(len, spaced(column.title).split()), default=0)
    least = 96 if len(view.columns) == 1 else 70 if at == 0 else 44
    made: dict[str, Any] = CELL | {
        "field": f"c{at}",
        "headerName": printable(spaced(column.title)),
        "headerTooltip": printable(column.about),
        "width": max(min(letters, LONG_TEXT) * (8 if at else 8.6) + 22, heading * 7.6 + 16, least),
    }
    made |= WRAPPED if letters > LONG_TEXT and at and len(view.columns) <= MOST_WRAPPED else {}
    made |= {"cellClass": "number", "headerClass": "ag-right-aligned-header"} if column.is_number else {}
    if column.has_picker:
        return made | {
            ":editable": "() => false",
            "cellClass": "picked long",
            "flex": 1,
            "minWidth": 100,
            "wrapText": True,
            "autoHeight": True,
        }
    return made | ({"context": column.options, ":cellEditorSelector": OFFERING} if column.options else {})


def row_data(at: int, line: RowView, view: GridView) -> dict[str, Any]:
    fields = {name: f"c{number}" for number, name in enumerate([KEY, *(one.name for one in view.columns)])}
    names = {
        name: spaced(text)
        for name, text in line.texts.items()
        if re.fullmatch(r"[\w, ]+", text) and name in fields
    }
    words = names | {name: text for name, text in line.in_words.items() if name not in line.mistakes}
    tips = {name: f"Was {old}" if old else "New" for name, old in line.was.items()} | line.mistakes
    return {fields[name]: line.texts.get(name, "") for name in fields} | {
        "at": str(at),
        "id": line.id,
        "usual": {fields[name]: spaced(text) for name, text in line.usual.items()},
        "tips": {fields[name]: text for name, text in tips.items() if name in fields},
        "changed": [fields[name] for name in line.was if name in fields],
        "mistaken": [fields[name] for name in line.mistakes if name in fields],
        "chance": line.chance,
        "steps": line.steps,
        "inWords": {fields[name]: text for name, text in words.items()},
        "basis": line.basis * (line.basis != "published"),
        "about": line.about,
        "isRemoved": line.is_removed,
    }
