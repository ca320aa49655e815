"""What a house rule changes, in a few words."""

from ..documents.nodes import Node
from ..loader.merge.overlay import Change
from ..spelling import counted

__all__ = ["Change", "change_text"]


def change_text(change: Change) -> str:
    old, new = change.old, change.new
    if old is None or new is None:
        return f"added: {_brief(new)}" if new else f"removed: was {_brief(old)}"
    if ".rows." in change.path and "inflicts" in new.items[0] and not new.items[0]["cells"].entries:
        return f"inflicts {_brief(new.items[0]['inflicts'])}"
    if ".rows." in change.path:
        named = new.items[0]["cells"].entries
        old = Node(
            [
                row.holding(
                    {
                        "cells": Node(
                            {name: row["cells"].entries.get(name) or Node("default") for name in named}
                        )
                    }
                )
                for row in old.items
            ]
        )
    return f"{_brief(old)} -> {_brief(new)}"


def _brief(node: Node | None) -> str:
    if node is None:
        return ""
    if node.is_list and node.items and all("cells" in row for row in node.items):
        if node.items[4:]:
            return counted(len(node.items), "row")
        text = "; ".join(
            (f"{row.key}: " if node.items[1:] else "") + str(row["cells"].entries.get("value", row["cells"]))
            for row in node.items
        )
    else:
        text = " ".join(str(node).split())
    return text if len(text) <= 90 else text[:87] + "..."
