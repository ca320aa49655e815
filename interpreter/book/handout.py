"""The house rules alone, in sentences and small before-and-after tables, for players who will never open the YAML."""

from collections.abc import Iterator
from dataclasses import replace

from ..documents.nodes import Node
from ..language.printing import in_full
from ..loader.merge.overlay import REMARKS, Change
from ..paths import is_shipped
from ..spelling import listing, spaced, titled
from .contents import Article, Cells, Contents
from .wording import field_text, said, signed, whenever, worded

NOUNS = {
    "tables": "table",
    "conditions": "condition",
    "actions": "action",
    "roster": "combatant",
    "functions": "formula",
}


def handout(contents: Contents) -> list[Article]:
    """What a shipped base changes in its own base is no house rule."""
    own = [change for change in contents.changes if not is_shipped(change.place)] or contents.changes
    groups: dict[tuple[str, ...], list[Change]] = {}
    for change in own:
        if change.path.rpartition(".")[2] not in REMARKS:
            section, *rest = change.path.split(".")
            groups.setdefault((section, *rest[: section in NOUNS]), []).append(change)
    articles = [_article(contents, changes, *key) for key, changes in groups.items()]
    numbered = [
        f"{rule.number}. {rule.text}"
        for chapter in contents.chapters
        for rule in chapter.rules
        if rule.layer.ancestors and not is_shipped(rule.layer.document.place)
    ]
    return [Article("In words", facts=numbered)] * bool(numbered) + [one for one in articles if one]


def _article(contents: Contents, changes: list[Change], section: str, name: str = "") -> Article | None:
    if section == "events":  # they are seen only through the tables and conditions that use them
        return None
    if section in ("fight", "health"):
        whole = contents.fight() if section == "fight" else contents.health()
        return Article(
            titled(section), facts=["This now goes as follows.", *whole.facts] if whole else ["This is gone."]
        )
    if section not in NOUNS:
        title = {"constants": "Numbers", "sheet": "On each sheet", "scene": "In the scene"}[section]
        return Article(title, facts=list(dict.fromkeys(_sentence(contents, change) for change in changes)))
    if name not in getattr(contents.program, section):
        return Article(titled(name), facts=[f"This {NOUNS[section]} is no longer used."])
    article = replace(contents.article(section, name), name=titled(name), changes=[])
    article.rows = [replace(row, is_house_rule=False) for row in article.rows]
    if changes[0].path == f"{section}.{name}" and changes[0].old is None:
        article.name = f"New {NOUNS[section]}: {spaced(name)}"
    elif section == "tables":
        return _changed_table(article, contents.document[section][name], changes)
    elif section == "roster":
        usual = {name: _words(field["default"]) for name, field in contents.document["sheet"].entries.items()}
        rows = [
            Cells([spaced(field), *(_words(one, usual.get(field, "as usual")) for one in values)])
            for field, *values in _field_changes(changes)
        ]
        rows = [row for row in rows if row.cells[1] != row.cells[2]]
        return Article(article.name, headers=["field", "was", "now"], rows=rows) if rows else None
    elif section == "actions" and all(", " in one.path or ".options." in one.path for one in changes):
        return _patched_action(article.name, changes)
    else:
        article.about = f"This {NOUNS[section]} now goes as follows. {article.about}".strip()
    return article


def _sentence(contents: Contents, change: Change) -> str:
    section, name, *_ = change.path.split(".")
    if section == "constants":
        if not (constant := contents.program.constants.get(name)):
            return f"{titled(name)} is no longer used."
        was = change.old and (change.old["value"] if change.old.is_mapping else change.old)
        return f"{titled(name)} is now {in_full(constant.value)}" + (f", not {_words(was)}." if was else ".")
    field = getattr(contents.program, section).by_name.get(name)
    if not field:
        return f"{titled(name)} is no longer used."
    return f"{titled(name)} is {field_text(field, contents.document[section][name])}. {field.about}".strip()


def _field_changes(changes: list[Change]) -> Iterator[tuple[str, Node | None, Node | None]]:
    for change in changes:
        if field := " ".join(change.path.split(".")[2:]):
            yield field, change.old, change.new
        elif change.old and change.new:  # a row of a spreadsheet has taken the whole entry's place
            for field in change.old.entries | change.new.entries:
                if field not in REMARKS and change.old[field].plain() != change.new[field].plain():
                    yield field, change.old.entries.get(field), change.new.entries.get(field)


def _changed_table(whole: Article, table: Node, changes: list[Change]) -> Article | None:
    columns = [change for change in changes if change.path.count(".") == 3 and ".columns." in change.path]
    changes = [change for change in changes if change not in columns]
    if any(".rows." not in change.path for change in changes):
        return replace(whole, about="This table now reads as follows.")
    article = Article(whole.name)
    for change in columns:
        name = spaced(change.path.rpartition(".")[2])
        usual = (
            f" It is {_words(change.new['default'], 'empty')} unless a row says otherwise."
            if change.new
            else ""
        )
        news = "is gone" if not change.new else "has changed" if change.old else "is new"
        article.facts.append(f"The column {name} {news}.{usual}")
    for change in changes:
        key, olds = change.path.partition(".rows.")[2], change.old.items if change.old else []
        if not change.new:
            article.facts.append(f"{titled(key)} is no longer used.")
        elif table["take"].text:
            now = next((row for row in table["rows"].items if row.key == key), change.new.items[0])
            was = f" It was {_modifier(table, olds[0])}." if olds else ""
            article.facts.append(f"{titled(key)}: {_modifier(table, now)}.{was}")
        else:
            row = change.new.items[0]
            article.rows += _before_and_after(table, key, row, olds)
            article.steps |= {f"{titled(key)} now does this": worded(row["steps"])}
    article.headers = ["row", "was", "now"] if article.rows else []
    return article if article.facts or article.all_steps or article.rows else None


def _modifier(table: Node, row: Node) -> str:
    cells = row["cells"]
    value = signed(cells["value"]) if table["take"].text == "sum" else said(cells["value"])
    usual = "when the referee calls it" if table["take"].text == "sum" else "otherwise"
    kind = f", unless a greater one of the kind “{spaced(cells['kind'].text)}” counts" * bool(
        cells["kind"].text
    )
    return f"{value}, {usual if cells['when'].is_null else whenever(cells['when'])}{kind}"


def _before_and_after(table: Node, key: str, row: Node, olds: list[Node]) -> Iterator[Cells]:
    across = {str(at): heading.text for at, heading in enumerate(table["across"].items)}
    parts = [
        (name, cell, [old["cells"][name] for old in olds]) for name, cell in row["cells"].entries.items()
    ]
    parts += [("inflicts", row["inflicts"], [old["inflicts"] for old in olds])] * ("inflicts" in row)
    for name, new, before in parts:
        usual = "nothing" if name == "inflicts" else _words(table["columns"][name]["default"])
        texts = [_words(cell, usual) for cell in before]
        if len(set(texts)) > 1:
            texts = [f"{text} at {old.key}" for text, old in zip(texts, olds, strict=True)]
        if set(texts) != {_words(new, usual)}:
            label = spaced(key) + ("" if name == "value" else f", {across.get(name) or spaced(name)}")
            yield Cells([label, listing(dict.fromkeys(texts)) or "(new)", _words(new, usual)])


def _patched_action(title: str, changes: list[Change]) -> Article:
    article = Article(title)
    for change in changes:
        if ".options." in change.path:
            option, new = change.path.partition(".options.")[2].partition(".")[0], change.new
            news = (
                "is no longer an option"
                if not new
                else "is a new option"
                if not change.old
                else "has changed"
            )
            article.facts.append(f"{titled(option)} {news}. {new['about'].text if new else ''}".strip())
            article.steps |= {titled(option): worded(new if new.is_list else new["steps"])} if new else {}
        else:
            where, _, step = change.path.rpartition(", ")[2].partition(" ")
            heading = f"{'In place of' if where == 'replace' else titled(where)} the step “{spaced(step)}”"
            steps = worded(change.new) if change.new else []
            article.steps.setdefault(heading, []).extend(steps)
            article.facts += [f"The step “{spaced(step)}” is left out."] * (not steps)
    return article


def _words(node: Node | None, absent: str = "as usual") -> str:
    if node is None or node.is_null:
        return absent
    if node.is_mapping:
        return ", ".join(f"{spaced(key)} {_words(inner)}" for key, inner in node.entries.items())
    if node.is_list:
        return listing(map(_words, node.items)) or "none"
    return {"true": "yes", "false": "no"}.get(node.text) or (
        spaced(node.text) if node.text.isidentifier() else node.text
    )
