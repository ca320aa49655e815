"""Checking a ruleset as it would be, with files that are not yet saved."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from ..documents.editor import YamlFile
from ..documents.nodes import Node
from ..documents.writer import document_text
from ..errors import Place, RefusedInPlay, RulesError
from ..loader.merge.origins import Origins
from ..paths import SUFFIXES
from ..ruleset import Ruleset, read_ruleset
from .mistakes import Doubt, about_blank


def checked_rules(path: Path, files: Mapping[Path, bytes], origins: Origins | None = None) -> Ruleset:
    origins = origins or Origins(unsaved=dict(files))
    try:
        source, program = read_ruleset(path, origins, with_examples=False)
    except RulesError as error:
        raise about_blank(error, *_keys_at(error.problems[0].place, files)) from None
    rules = Ruleset(program, path, origins=origins, sheet_files=True)
    rules.source = source
    return rules


def refuse_new_warnings(old: Ruleset, new: Ruleset, files: Mapping[Path, bytes], *, is_sure: bool) -> None:
    known = {one.message for one in old.warnings}
    fresh = [one for one in new.warnings if one.message not in known]
    if refused := [one for one in fresh if isinstance(one, RefusedInPlay)]:
        raise about_blank(RulesError.of(refused), *_keys_at(refused[0].place, files))
    if fresh and not is_sure:
        raise Doubt.of(fresh)


def _keys_at(place: Place | None, files: Mapping[Path, bytes]) -> list[str]:
    """The keys that lead to a place in a file that is about to be saved, the innermost first."""
    if not place or (file := Path(place.file)) not in files or file.suffix not in SUFFIXES:
        return []
    keys: list[str] = []
    with suppress(RulesError):
        node = YamlFile(files[file], place.file).document
        while not node.is_scalar:
            inner = [one for one in node.members if one.where and one.where[1:3] <= place[1:3]]
            if not inner:
                break
            node = inner[-1]
            keys.insert(0, node.key)
    return keys


def bases_of(rules: Ruleset) -> Ruleset:
    top = rules.source.layers[-1]
    if len(top.bases) == 1 and not top.document["extends"].items[0].is_mapping:
        return checked_rules(top.bases[0], {})
    file = rules.path.with_name("its bases.yaml")
    text = document_text(
        Node({"format": Node("1"), "name": Node("bases"), "extends": top.document["extends"]})
    )
    try:
        return checked_rules(file, {file: text.encode()})
    except RulesError:  # they go together only under the house rule
        return checked_rules(top.bases[0], {})
