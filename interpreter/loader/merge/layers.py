"""A ruleset and its bases, applied in order into one document."""

from copy import copy
from dataclasses import dataclass, field
from pathlib import Path

from ... import limits
from ...documents.nodes import Node
from ...errors import Place, Report, past_limit
from ...paths import SUFFIXES
from ...spelling import offer
from .gather import NAMED_SECTIONS, SINGLE_SECTIONS, Gatherer
from .origins import Origins
from .overlay import Change, Overlay
from .rows import ACTIVE_KEYS, merge_table


@dataclass(slots=True)
class Layer:
    path: Path
    document: Node
    files: set[str]
    ancestors: set[Path] = field(default_factory=set)
    bases: list[Path] = field(default_factory=list)  # those that it names itself


@dataclass(slots=True)
class Source:
    """What the checker reads. Its tables' rows are lists, in the one form that `rows` describes."""

    document: Node
    layers: list[Layer]  # bases first
    changes: list[Change]
    broken: set[str]  # names whose definitions were set aside

    @property
    def house_files(self) -> set[str]:
        return {file for layer in self.layers if layer.ancestors for file in layer.files}


def merge_ruleset(path: Path, origins: Origins, report: Report, *, with_examples: bool) -> Source:
    gatherer = Gatherer(origins, report, with_examples=with_examples)
    layers: dict[Path, Layer] = {}
    _collect(path, (), layers, gatherer)
    if gatherer.unreadable:
        report.finish()
    top = layers[path].document
    first = next(iter(layers.values())).document
    merged = top.holding({key: top[key] if key in top else first[key] for key in ("name", "title", "about")})
    changes: list[Change] = []
    definers: dict[str, list[tuple[Path, Node]]] = {}
    contests: list[tuple[Change, str, Place]] = []
    for layer in layers.values():
        overlay = Overlay(report, changes, is_house_rule=bool(layer.ancestors))
        before = len(changes)
        _apply(layer, merged, overlay, definers, gatherer)
        rivals = [
            other
            for other in layers.values()
            if other.ancestors and other.path not in {layer.path, *layer.ancestors}
        ]
        contests += [(change, *won) for change in changes[before:] if (won := _overruled(change, rivals))]
    for change, loser, lost_at in contests:
        is_settled = any(
            later.path == change.path and later.place and later.place.file in layers[path].files
            for later in changes
        )
        if not is_settled:
            report.warn(
                f"{change.path} is changed both by {loser} ({lost_at}) and at {change.place}, which comes later "
                "and wins. To settle it, set it in this file.",
                top["extends"].where,
            )
    credits = dict.fromkeys(layer.document["credit"].text.strip() for layer in layers.values())
    merged.entries["credit"] = Node("\n".join(filter(None, credits)), quoted=True)
    merged.entries["examples"] = top["examples"]
    return Source(merged, list(layers.values()), changes, gatherer.broken)


def _overruled(change: Change, rivals: list[Layer]) -> tuple[str, Place] | None:
    """The name and place of an unrelated house rule whose value this change overwrote, if any."""
    olds = [change.old] if change.old else []
    if ".rows." in change.path and change.old and change.new:
        new = change.new.items[0]
        olds = [
            row["cells"][name]
            for row in change.old.items
            for name in new["cells"].entries
            if name in row["cells"]
        ]
        olds += [row[key] for row in change.old.items for key in ACTIVE_KEYS if key in new and key in row]
    for old in olds:
        for rival in rivals:
            if old.place and old.place.file in rival.files:
                return rival.document["name"].text, old.place
    return None


def _collect(
    path: Path,
    trail: tuple[Path, ...],
    layers: dict[Path, Layer],
    gatherer: Gatherer,
    named_at: Place | None = None,
) -> None:
    layer = Layer(path, *gatherer.gather(path, named_at))
    for base in layer.document["extends"].items:
        reference = base["ruleset"] if base.is_mapping else base
        errors_before = len(gatherer.report.errors)
        with gatherer.report.attempt():
            found = gatherer.origins.base(path.parent, reference.text, reference.place)
            if found in (*trail, path):
                circle = " extends ".join(file.name for file in (*trail, path, found))
                raise reference.error(f"A ruleset can't extend itself: {circle}. Remove one link.")
            if len(trail) >= limits.NESTING:
                raise past_limit(
                    "levels of nesting in 'extends'", limits.NESTING, "Join some.", reference.place
                )
            known = set(layers)
            if found not in layers:
                _collect(found, (*trail, path), layers, gatherer, reference.place)
            lineage = {found} | layers[found].ancestors
            layer.ancestors |= lineage
            layer.bases.append(found)
            for unwanted in base["without"].items:
                _drop(unwanted, [layers[file] for file in layers if file in lineage], known)
            continue
        gatherer.unreadable |= len(gatherer.report.errors) > errors_before
    layers[path] = layer


def _drop(unwanted: Node, lineage: list[Layer], shared: set[Path]) -> None:
    """A base that an earlier one also extends stays whole."""
    if unwanted.text.endswith(SUFFIXES):
        _drop_file(unwanted, lineage, shared)
        return
    *parents, last = unwanted.text.split(".")
    holders = []
    for layer in lineage:
        holder = layer.document
        for parent in parents:
            # A copy, because the file's own document is kept for the next load.
            inner = holder[parent].holding(copy(holder[parent].value))
            if parent in holder:
                holder.entries[parent] = inner
            holder = inner
        holders.append(holder)
    if not any(last in holder for holder in holders):
        known = [".".join([*parents, key]) for holder in holders for key in holder.entries]
        raise unwanted.error(f"That base has no '{unwanted}' to leave out. {offer(unwanted.text, known)}")
    for layer, holder in zip(lineage, holders, strict=True):
        if layer.path not in shared:
            holder.entries.pop(last, None)


def _drop_file(unwanted: Node, lineage: list[Layer], shared: set[Path]) -> None:
    base = lineage[-1]
    files = {Path(file).relative_to(base.path.parent).as_posix(): file for file in sorted(base.files)}
    if unwanted.text not in files:
        raise unwanted.error(f"That base does not include '{unwanted}'. {offer(unwanted.text, files)}")
    for section in () if base.path in shared else NAMED_SECTIONS:
        entries = base.document[section].entries
        for name in [
            name for name, node in entries.items() if node.where and node.where.file == files[unwanted.text]
        ]:
            del entries[name]


def names_files(roster: Node) -> bool:
    """An entry that is called `file` is a mapping, like any other."""
    return not (roster["file"].is_null or roster["file"].is_mapping)


def _meaning(name: str, definition: Node) -> object:
    """The same for a short form and its long one."""
    key = "value" if name.startswith("constants.") else "type"
    return (definition if definition.is_mapping else Node({key: definition})).plain()


def _apply(
    layer: Layer,
    merged: Node,
    overlay: Overlay,
    definers: dict[str, list[tuple[Path, Node]]],
    gatherer: Gatherer,
) -> None:
    def is_wanted(name: str, new: Node) -> bool:
        earlier = definers.setdefault(name, [])
        strangers = bool(earlier) and not any(path in layer.ancestors for path, _ in earlier)
        earlier.append((layer.path, new))
        if strangers and _meaning(name, new) != _meaning(name, earlier[0][1]):
            overlay.report.error(
                f"{name} is defined differently at {earlier[0][1].where}, by a base that this one does not extend. "
                f"Leave one out: extends: [..., {{ruleset: {layer.document['name']}, without: [{name}]}}].",
                new.where,
            )
        return not strangers

    def read_spreadsheet(file: Node) -> tuple[Path, bytes]:
        found = gatherer.origins.search(layer.path.parent, file.text, file.place)
        if len(found) != 1:
            raise file.error(f"'{file}' must name exactly one file. Write its name in full.")
        layer.files.add(str(found[0]))
        return found[0], gatherer.origins.read(found[0], file.place)

    for section in NAMED_SECTIONS:
        entries = merged.entries.setdefault(section, Node({})).entries
        written = layer.document[section].entries
        if section == "roster" and names_files(layer.document[section]):
            from .roster_files import add_roster_files

            with overlay.report.attempt(written["file"].where):
                add_roster_files(written["file"], merged, overlay, read_spreadsheet)
            written = {name: new for name, new in written.items() if name != "file"}
        for name, new in written.items():
            path = f"{section}.{name}"
            if not is_wanted(path, new):
                continue
            with overlay.report.attempt(new.where):
                if section == "tables" and not new.is_null:
                    gatherer.broken.add(name)
                    entries[name] = merge_table(overlay, path, entries.get(name), new, read_spreadsheet)
                    gatherer.broken.discard(name)
                else:
                    overlay.define(entries, path, new)
    for section in SINGLE_SECTIONS:
        if section in layer.document and is_wanted(section, layer.document[section]):
            overlay.define(merged.entries, section, layer.document[section])
    events = merged.entries.setdefault("events", Node({})).entries
    for item in layer.document["events"].items:
        for event in item.entries.values() or [Node({}, item.place, key=item.text, key_place=item.place)]:
            if event.key not in events or (event.entries and event.plain() != events[event.key].plain()):
                overlay.define(
                    events, f"events.{event.key}", event if event.is_mapping else event.holding({})
                )
