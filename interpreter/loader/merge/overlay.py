"""How a house rule changes what its base defined, and the record of what it changed."""

from collections.abc import Iterator
from typing import NamedTuple

from ...documents.nodes import Node
from ...errors import Place, Report, RulesError
from ...spelling import near_twin, offer

TYPE_KEYS = ("type", "one_of", "row_of", "table_like", "list_of", "from")
DEFAULT_KEYS = ("default", "default_from", "formula")
FIELD_HOLDERS = ("sheet", "scene", "columns", "inputs", "outputs")
NAMING_KEYS = ("roll", "let", "draw", "choose", "call", "emit", "apply", "remove", "run", "set", "change")
REMARKS = ("about", "basis")


class Change(NamedTuple):
    path: str
    old: Node | None
    new: Node | None
    place: Place | None


class Overlay:
    """Lays one ruleset over what came before it. Nodes are never changed in place: aliases share them."""

    def __init__(self, report: Report, changes: list[Change], *, is_house_rule: bool) -> None:
        self.report = report
        self.changes = changes
        self.is_house_rule = is_house_rule

    def record(self, path: str, old: Node | None, new: Node | None, place: Place | None) -> None:
        if self.is_house_rule:
            self.changes.append(
                Change(
                    path.removesuffix(".value") if path.startswith("constants.") else path, old, new, place
                )
            )

    def warn_of_no_effect(self, path: str, new: Node) -> None:
        cause = "the base has no such thing to remove" if new.is_null else "the base has the same"
        self.report.warn(f"{path} changes nothing: {cause}. Check it, or remove it.", new.where)

    def define(self, entries: dict[str, Node], path: str, new: Node) -> None:
        old = entries.get(new.key)
        if old is None and not (new.is_null and self.is_house_rule):
            if "patch" in new and path.startswith("actions."):
                raise RulesError(f"No base has '{new.key}' to patch. {offer(new.key, entries)}", new.where)
            entries[new.key] = new
            self.record(path, None, new, new.where)
            return
        if old and path.startswith("constants.") and not new.is_null:
            entries[new.key], new = _long_form(old, "value"), _long_form(new, "value")
        patches = new["patch"].items if path.startswith("actions.") else []
        if patches:
            new = new.holding({key: node for key, node in new.entries.items() if key != "patch"})
        changes_before = len(self.changes)
        self.lay(entries, path, new)
        if path.startswith("actions.") and "steps" in new and "explain" not in new and new.key in entries:
            entries[new.key].entries.pop("explain", None)  # it named the steps that are gone
        for patch in patches:
            action = entries[new.key]
            entries[new.key] = action.holding(action.entries | {"steps": self.patched(action, path, patch)})
        if new.key in entries and "basis" not in new and self.has_changed(changes_before):
            entries[new.key].entries.pop("basis", None)

    def has_changed(self, since: int) -> bool:
        return any(change.path.rpartition(".")[2] not in REMARKS for change in self.changes[since:])

    def lay(self, entries: dict[str, Node], path: str, new: Node) -> None:
        old = entries.get(new.key)
        is_field = path.removesuffix(f".{new.key}").rpartition(".")[2] in FIELD_HOLDERS and "." in path
        if old and is_field and not new.is_null:
            old, new = _long_form(old, "type"), _long_form(new, "type")
            for rivals in (TYPE_KEYS, DEFAULT_KEYS):
                if any(not new[key].is_null for key in rivals):
                    old = old.holding({k: v for k, v in old.entries.items() if k in new or k not in rivals})
        if old and old.is_mapping and new.is_mapping:
            merged = dict(old.entries)
            for part in new.entries.values():
                restated = part.key in (*TYPE_KEYS, "basis") and part.plain() == old[part.key].plain()
                if not (restated and len(new.entries) > 1):
                    self.lay(merged, f"{path}.{part.key}", part)
            entries[new.key] = old.holding(merged)
        elif new.plain() == (old.plain() if old else None):
            self.warn_of_no_effect(path, new)
        elif new.is_null:
            self.record(path, entries.pop(new.key), None, new.where)
        else:
            entries[new.key] = new
            self.record(path, old, new, new.where)

    def patched(self, action: Node, path: str, patch: Node) -> Node:
        anchors = [patch[key] for key in ("after", "before", "replace", "into") if key in patch]
        if len(anchors) != 1:
            raise patch.error(
                "A patch needs exactly one of 'after', 'before', 'replace' and 'into', with a step's id."
            )
        anchor = anchors[0]
        ids = step_ids(action["steps"])
        if anchor.text not in ids:
            raise anchor.error(f"No step of {action.key} has the id '{anchor}'. {offer(anchor.text, ids)}")
        step, added = ids[anchor.text], patch["steps"].items
        wanted, other = ("options", "steps") if anchor.key == "into" else ("steps", "options")
        if wanted not in patch or other in patch:
            raise patch.error(f"A patch with '{anchor.key}' needs '{wanted}' beside it, and no '{other}'.")
        if anchor.key == "into":
            return _splice(action["steps"], step, [self.with_options(step, f"{path}.{anchor}", patch)])
        spliced = {"after": [step, *added], "before": [*added, step], "replace": added}[anchor.key]
        if [new.plain() for new in spliced] == [step.plain()]:
            self.report.warn("This patch changes nothing. Check it, or remove it.", patch.place)
        old = step if anchor.key == "replace" else None
        self.record(f"{path}.steps, {anchor.key} {anchor}", old, patch["steps"], patch.place)
        return _splice(action["steps"], step, [new if new is step else _marked(new) for new in spliced])

    def with_options(self, menu: Node, path: str, patch: Node) -> Node:
        if "options" not in menu:
            raise patch["into"].error(
                f"The step '{patch['into']}' has no 'options'. Use 'after', 'before' or 'replace'."
            )
        options = dict(menu["options"].entries)
        for option in patch["options"].entries.values():
            if "steps" in option:
                steps = option["steps"].holding(list(map(_marked, option["steps"].items)))
                option = option.holding(option.entries | {"steps": steps})
            if option.key not in options and not option.is_null and (old := near_twin(option.key, options)):
                self.report.warn(f"'{option.key}' is a new option. Did you mean '{old}'?", option.where)
            self.lay(options, f"{path}.options.{option.key}", option)
        if not options:
            raise patch["options"].error(
                "This leaves the menu with no options. Keep one, or replace the step."
            )
        return menu.holding(menu.entries | {"options": menu["options"].holding(options)})


def _marked(step: Node) -> Node:
    """An action's `explain` does not hide what a house rule has put in."""
    return step.holding(step.entries | {"patched": Node("true")})


def _long_form(node: Node, key: str) -> Node:
    return node if node.is_mapping else node.holding({key: node.named(key)})


def walk_steps(steps: Node) -> Iterator[Node]:
    for step in steps.items:
        yield step
        for key in ("then", "else", "do"):
            yield from walk_steps(step[key]) if key in step else ()
        for option in step["options"].entries.values() if "options" in step else ():
            yield from walk_steps(option["steps"])


def step_ids(steps: Node) -> dict[str, Node]:
    """A step with no id goes by the first name that it binds, calls or applies, if no other step does."""
    added = {id(inner) for step in walk_steps(steps) if "patched" in step for inner in walk_steps(step)}
    named: dict[str, list[Node]] = {}
    for step in walk_steps(steps):
        if "id" not in step and id(step) not in added:
            names = (name for key in NAMING_KEYS for name in (*step[key].entries, step[key].text))
            named.setdefault(next(filter(None, names), ""), []).append(step)
    implied = {name: found[0] for name, found in named.items() if name and not found[1:]}
    return implied | {step["id"].text: step for step in walk_steps(steps) if "id" in step}


def _splice(steps: Node, old: Node, new: list[Node]) -> Node:
    result = []
    for step in steps.items:
        inner = {key: _splice(step[key], old, new) for key in ("then", "else", "do") if key in step}
        if "options" in step:
            options = {
                name: option.holding(option.entries | {"steps": _splice(option["steps"], old, new)})
                for name, option in step["options"].entries.items()
            }
            inner["options"] = step["options"].holding(options)
        result += new if step is old else [step.holding(step.entries | inner)]
    return steps.holding(result)
