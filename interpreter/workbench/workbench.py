"""A ruleset that is being edited: its files, the edits that are not yet saved, and what can be undone.

An edit is saved as soon as the ruleset checks with it. Until then it waits here, and in the cache folder, so that
it outlives the process. A file is written only if it still holds what the edit was made from.
"""

import json
import os
import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from hashlib import sha256
from os import PathLike
from pathlib import Path
from threading import RLock
from time import monotonic
from typing import NamedTuple

from ..documents.files import as_text, read_bytes
from ..documents.nodes import Node
from ..documents.saved_text import SavedText
from ..documents.saving import save
from ..errors import InputError, Place, Problem, RulesError
from ..inputs.files import is_encounter
from ..language.program import Program
from ..loader.merge.origins import Origins
from ..paths import SUFFIXES, cache_file, locate
from ..ruleset import Ruleset
from .checking import bases_of, checked_rules, refuse_new_warnings
from .drafts import Draft, is_shipped_file, node_at, stem_of
from .edits import Edit, Edited, edited
from .grids import Grid, grid_of
from .mistakes import Clash, Doubt, about_blank
from .renamed import Renamed
from .three_way import both_changes

BURST = 10  # seconds. Typing that is saved again within this time is one step to undo


class Typed(NamedTuple):
    """A file's text as it stands in an editor."""

    text: str
    was: str  # the file's own, when the typing began


@dataclass(frozen=True, slots=True)
class Step:
    words: str
    before: dict[Path, bytes]
    after: dict[Path, bytes]
    typed_at: float | None = None
    renamed: Renamed | None = None


class Workbench:
    """A shipped game is never changed: the first edit makes a house rule of it in `folder`, which opens next time."""

    def __init__(self, rules: str | PathLike[str], folder: str | PathLike[str] = ".") -> None:
        self.folder = Path(folder).resolve()
        self.opened = locate(str(rules), self.folder)
        self.path = self._earlier_house_rule() or self.opened
        self.rules: Ruleset | None = None  # as they last checked
        # What a house rule extends; for a game of one's own, as it was opened.
        self.base: Ruleset | None = None
        self.broken: list[Problem] = []  # the mistakes of the files as they are on disk
        self.edits: list[Edit] = []
        self.typed: dict[Path, Typed] = {}
        # Why each grid's edits, or each file's text, are not saved.
        self.problems: dict[str, list[Problem]] = {}
        self.clashes: set[str] = set()  # those of them that have been changed elsewhere too
        self.doubts: set[str] = set()  # and those that would only bring a warning
        self.done: list[Step] = []
        self.undone: list[Step] = []
        self.renames: list[Renamed] = []  # in order, with those that undid one, for whatever else holds names
        self.version = 0  # it rises with every change
        self.lock = RLock()
        self._waited: list[Edit] | None = None  # what waited before the latest edit, if that waits too
        self._undone_typing: tuple[Path, Typed] | None = None
        self._origins = Origins()
        self._grids: dict[tuple[Ruleset, str], Grid | None] = {}
        self._load()
        self._recall()

    def _earlier_house_rule(self) -> Path | None:
        """The latest that was made here of the shipped game. It may have a mistake in it by now."""
        if not is_shipped_file(self.opened):
            return None
        stem = re.escape(stem_of(self.opened))
        files = [
            file for file in self.folder.glob("my-*.yaml") if re.fullmatch(rf"my-{stem}(-[0-9]+)?", file.stem)
        ]
        for file in sorted(files, key=os.path.getmtime, reverse=True):
            with suppress(RulesError):
                if re.search(
                    rf"^extends:[^#]*?(?<![\w-]){stem}(?![\w-])",
                    as_text(read_bytes(file), file),
                    re.MULTILINE,
                ):
                    return file
        return None

    @property
    def is_shipped(self) -> bool:
        return is_shipped_file(self.path)

    @property
    def is_house_rule(self) -> bool:
        return self.is_shipped or bool(self.rules and self.rules.source.layers[-1].bases)

    @property
    def stem(self) -> str:
        return stem_of(self.path)

    @property
    def can_undo(self) -> bool:
        return bool(self.done or self.typed or (self.edits and self._waited is not None))

    @property
    def can_redo(self) -> bool:
        return bool(self.undone or self._undone_typing)

    @property
    def last_saved(self) -> Path:
        """The file of the latest edit, which may be a spreadsheet."""
        return next(iter(self.done[-1].after)) if self.done else self.path

    def own_files(self) -> list[Path]:
        """The YAML that may be edited."""
        files = [self.path, *map(Path, self._origins.digests)]
        return [file for file in dict.fromkeys(files) if file.suffix in SUFFIXES and self.may_write(file)]

    def top_files(self) -> list[Path]:
        """Those of the ruleset itself, without any of a base that is in the same folder."""
        files = self.rules.source.layers[-1].files if self.rules else ()
        return [file for file in self.own_files() if str(file) in files and file.exists()]

    def may_write(self, file: Path) -> bool:
        folders = [self.folder, self.path.parent]
        return not is_shipped_file(file) and any(file.resolve().is_relative_to(folder) for folder in folders)

    def text(self, file: Path) -> str:
        return self.typed[file].text if file in self.typed else self.saved_text(file)

    def saved_text(self, file: Path) -> str:
        return SavedText.of(read_bytes(file), str(file)).for_editor

    def grid(self, name: str, rules: Ruleset | None = None) -> Grid | None:
        if not (rules := rules or self.rules):
            return None
        if (rules, name) not in self._grids:
            self._grids[rules, name] = grid_of(name, rules.program, rules.source.document)
        return self._grids[rules, name]

    def base_grid(self, name: str) -> Grid | None:
        """What a house rule's lines are laid over."""
        return self.grid(name, self.base) if self.is_house_rule else None

    def in_base(self, *keys: str) -> Node:
        return node_at(self.base.source.document, keys) if self.is_house_rule and self.base else Node("")

    @property
    def program(self) -> Program:
        assert self.rules
        return self.rules.program

    @property
    def document(self) -> Node:
        """The ruleset with its bases merged in."""
        assert self.rules
        return self.rules.source.document

    def edited(self, name: str, edits: Iterable[Edit] | None = None) -> Edited:
        """The grid, with the edits that are waiting."""
        if not (self.rules and (grid := self.grid(name))):
            raise InputError(f"There is no longer a table '{name.partition('.')[2]}'. Discard its edits.")
        own = [edit for edit in (self.edits if edits is None else edits) if edit.grid == name]
        return edited(self.rules.program, grid, self.grid(name, self.base), own)

    def refresh(self) -> None:
        """Takes in what has been changed elsewhere."""
        with self.lock:
            if not self._origins.are_unchanged():
                self._load()

    def edit(self, edits: list[Edit], words: str, *, is_sure: bool = False) -> None:
        """The edits are all of one grid. It first tries to save them with the edits that are waiting.

        If the rules don't check that way, it tries them alone. If that fails too, they wait.
        """
        if not edits:
            return
        with self.lock:
            self.refresh()
            self._waited = self.edits
            name, cells = edits[0].grid, {edit[:4] for edit in edits}
            waiting = [edit for edit in self.edits if edit.grid == name]
            retyped = {edit[:4] for edit in waiting} & cells
            edits = [edit._replace(was=None) if edit[:4] in retyped else edit for edit in edits]
            removed = {edit.line for edit in edits if edit.kind in ("remove", "revert")}
            waiting = [edit for edit in waiting if edit[:4] not in cells and edit.line not in removed]
            unsaved = {edit.line for edit in self.edits if edit.kind == "add"}
            edits = [edit for edit in edits if edit.line not in removed & unsaved]
            others = [edit for edit in self.edits if edit.grid != name]
            self.edits = [*others, *waiting, *edits]
            if self._attempt(name, lambda: self.edit_now([*waiting, *edits], words, is_sure=is_sure)):
                self.edits = others
            elif waiting and edits and all(edit.kind == "set" and edit.column for edit in edits):
                with suppress(RulesError):
                    self.edit_now(edits, words)
                    self.edits = [*others, *waiting]
            self._remember()

    def type(self, file: Path, text: str, was: str) -> None:
        """`was` is the text that the editor began from."""
        with self.lock:
            waiting, self._undone_typing = self.typed.get(file), None
            self.typed[file] = Typed(text, waiting.was if waiting and waiting.text == was else was)
            if self._attempt(str(file), lambda: self._save_text(file)):
                del self.typed[file]
            self._remember()

    def try_again(self, name: str, *, is_sure: bool = False) -> None:
        """`name` is a grid's, or a file's."""
        with self.lock:
            if (file := Path(name)) in self.typed:
                self.type(file, *self.typed[file])
            elif waiting := [edit for edit in self.edits if edit.grid == name]:
                self.edits = [edit for edit in self.edits if edit.grid != name]
                self.edit(waiting, f"edits to {name.rpartition('.')[2]}", is_sure=is_sure)

    def settle_clash(self, name: str, *, keeps_mine: bool) -> None:
        """Only the cells or lines that clash are chosen between. All other changes are kept, whoever made them."""
        with self.lock:
            self.refresh()
            if (file := Path(name)) in self.typed:
                text, was = self.typed.pop(file)
                merged = both_changes(was, text, theirs := self.saved_text(file))
                self.type(file, merged.keeping_ours if keeps_mine else merged.keeping_theirs, theirs)
                return
            clashes = {(name, *cell) for cell in self.edited(name).clashes}
            self.edits = [
                edit._replace(was=None) if clashes_here else edit
                for edit in self.edits
                if not (clashes_here := (edit.grid, edit.line, edit.column) in clashes) or keeps_mine
            ]
            self.problems.pop(name, None)
            self.clashes.discard(name)
            self.try_again(name)
            self._remember()

    def discard(self, name: str) -> None:
        with self.lock:
            self.edits = [edit for edit in self.edits if edit.grid != name]
            self.typed.pop(Path(name), None)
            self.problems.pop(name, None)
            self._waited = None
            self._remember()

    def rewrite(self, write: Callable[[Draft], object], words: str, *, is_sure: bool = False) -> None:
        """Saves what `write` puts in a draft. It raises what stops that, and nothing waits.

        A change that brings a new warning raises `Doubt`, unless the user `is_sure`.
        """
        with self.lock:
            self.refresh()
            if self.broken or not self.rules:
                raise RulesError.of(
                    [Problem("The files have a mistake, which must be mended first."), *self.broken]
                )
            draft = Draft(self.rules, self.path, self.folder, self.base_grid)
            write(draft)
            if after := draft.after():
                rules = checked_rules(draft.path, after)
                draft.verify(rules, after)
                refuse_new_warnings(self.rules, rules, after, is_sure=is_sure)
                self._commit({file: draft.before[file] for file in after}, after, words, rules)

    def change(
        self, path: list[str], new: Callable[[Node], Node], words: str, *, is_sure: bool = False
    ) -> None:
        """Rewrites one value of the ruleset's own YAML."""
        self.rewrite(lambda draft: draft.put(path, new(draft.at(*path))), words, is_sure=is_sure)

    def edit_now(self, edits: list[Edit], words: str, *, is_sure: bool = False) -> None:
        """As `edit`, but it raises what stops them, and nothing waits."""

        def write(draft: Draft) -> None:
            wanted, grid = self.edited(edits[0].grid, edits), self.grid(edits[0].grid)
            if wanted.mistakes:
                error = (Clash if wanted.clashes else InputError).of(
                    map(Problem, dict.fromkeys(wanted.mistakes.values()))
                )
                raise about_blank(error, *(column or "name" for _, column in wanted.mistakes))
            assert grid
            draft.set_lines(grid, wanted.lines)

        if edits:
            self.rewrite(write, words, is_sure=is_sure)

    def note_rename(self, renamed: Renamed) -> None:
        """Of the latest step."""
        self.done[-1] = replace(self.done[-1], renamed=renamed)
        self.renames.append(renamed)

    def undo(self) -> str:
        """Returns a description of what it undid. An edit that was not saved is just dropped."""
        with self.lock:
            if self.typed and (not self.edits or self._waited is None):
                self._undone_typing = file, _ = self.typed.popitem()
                self.discard(str(file))
                return "the typing that was not saved"
            if not self.edits or self._waited is None:
                return self._step(self.done, self.undone, lambda step: (step.after, step.before))
            name, self.edits, self._waited = self.edits[-1].grid, self._waited or [], None
            if not any(edit.grid == name for edit in self.edits):
                self.problems.pop(name, None)
            self._remember()
            return "the edit that was not saved"

    def redo(self) -> str:
        with self.lock:
            if self._undone_typing:
                file, typed = self._undone_typing
                self.type(file, *typed)
                return "the typing that was not saved"
            return self._step(self.undone, self.done, lambda step: (step.before, step.after))

    def _step(
        self, source: list[Step], target: list[Step], ends: Callable[[Step], tuple[dict[Path, bytes], ...]]
    ) -> str:
        if not source:
            return ""
        self._write(*ends(source[-1]))
        target.append(step := source.pop())
        if step.renamed:
            self.renames.append(step.renamed if target is self.done else step.renamed.reversed())
        self._load()
        return target[-1].words

    def _attempt(self, name: str, work: Callable[[], None]) -> bool:
        self.problems.pop(name, None)
        self.clashes.discard(name)
        self.doubts.discard(name)
        try:
            work()
        except RulesError as error:
            self.problems[name] = error.problems
            self.clashes.update([name] if isinstance(error, Clash) else [])
            self.doubts.update([name] if isinstance(error, Doubt) else [])
        return name not in self.problems

    def _save_text(self, file: Path) -> None:
        text, was = self.typed[file]
        saved = SavedText.of(data := read_bytes(file), str(file))
        if saved.for_editor != was:
            text, _, clashes = both_changes(was, text, saved.for_editor)
            if clashes:
                raise Clash.of(
                    Problem(
                        f"This was changed elsewhere to '{one.theirs.strip()}'. You typed '{one.ours.strip()}'.",
                        Place(str(file), one.line),
                    )
                    for one in clashes
                )
        if saved.for_editor != text:
            after = {file: saved.from_editor(text)}
            self._commit({file: data}, after, f"typing in {file.name}", checked_rules(self.path, after))
            self._join_burst()

    def _join_burst(self) -> None:
        step, now = self.done.pop(), monotonic()
        last = self.done[-1] if self.done else None
        if last and last.typed_at and now - last.typed_at < BURST and last.after == step.before:
            step = replace(step, before=self.done.pop().before)
        self.done.append(replace(step, typed_at=now))

    def _commit(
        self, before: dict[Path, bytes], after: dict[Path, bytes], words: str, rules: Ruleset
    ) -> None:
        self._write({} if self.is_shipped else before, after)
        read = rules.origins.digests
        read |= {
            str(file): sha256(data).hexdigest()
            for file, data in after.items()
            if not (file.suffix in SUFFIXES and is_encounter(file))
        }
        rules.origins.unsaved.clear()
        if self.is_shipped:
            self._forget()
        self.path, self.undone, self._waited, self._undone_typing = rules.path, [], None, None
        self.done.append(Step(words, before, after))
        self._take(rules)

    def _write(self, before: Mapping[Path, bytes], after: Mapping[Path, bytes]) -> None:
        for file, data in after.items():
            if not self.may_write(file):
                raise RulesError(
                    "This is outside the folders that may be changed here. Edit the file itself.",
                    Place(str(file)),
                )
            if file in before and read_bytes(file) != before[file]:
                raise RulesError(
                    "This file has been changed elsewhere, so it is not written over.", Place(str(file))
                )
            save(file, data, replace=file in before)

    def _load(self) -> None:
        origins = Origins()
        try:
            self._take(checked_rules(self.path, {}, origins))
        except RulesError as error:
            self.broken, self._origins = error.problems, origins
            self.version += 1

    def _take(self, rules: Ruleset) -> None:
        old, self.rules, self.broken, self._origins = self.rules, rules, [], rules.origins
        extends = rules.source.layers[-1].document["extends"]
        is_first_edit = old is not None and is_shipped_file(old.path)
        is_known = self.base and old and extends.plain() == old.source.layers[-1].document["extends"].plain()
        if self.is_shipped or not extends.items:
            self.base = self.base if is_known else rules
        elif not is_first_edit and not (is_known and self.base and self.base.origins.are_unchanged()):
            self.base = bases_of(rules)
        self._grids = {key: grid for key, grid in self._grids.items() if key[0] in (rules, self.base)}
        self.version += 1

    def _kept_file(self) -> Path:
        return cache_file(
            "unsaved", self.folder / self.path.parent.name / self.path.name if self.is_shipped else self.path
        )

    def _remember(self) -> None:
        self.version += 1
        if not (self.edits or self.typed):
            self._forget()
            return
        kept = {"edits": self.edits, "typed": {str(file): typed for file, typed in self.typed.items()}}
        with suppress(RulesError):
            save(self._kept_file(), json.dumps(kept).encode(), replace=True)

    def _forget(self) -> None:
        with suppress(OSError):
            self._kept_file().unlink()

    def _recall(self) -> None:
        with suppress(OSError, ValueError, TypeError, KeyError):
            kept = json.loads(self._kept_file().read_bytes())
            self.edits = [Edit(*edit) for edit in kept["edits"]]
            self.typed = {Path(file): Typed(*typed) for file, typed in kept["typed"].items()}
        for name in [*(edit.grid for edit in self.edits), *map(str, self.typed)]:
            self.problems[name] = [Problem("This was not yet saved when the workshop last stopped.")]
