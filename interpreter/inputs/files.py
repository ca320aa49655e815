"""The files that a command is pointed at: what kind each is, which rules it names, and writing one."""

import re
from pathlib import Path

from ..documents.files import as_text, read_bytes
from ..documents.saving import save
from ..loader.merge.origins import Origins
from ..paths import built_in, data_folder, locate
from .encounter import Encounter, encounter_file, example_encounters

__all__ = [
    "Encounter",
    "Origins",
    "encounter_file",
    "example_encounters",
    "example_rulesets",
    "is_encounter",
    "rules_named_by",
    "save",
    "shipped",
]


def shipped() -> list[dict[str, str]]:
    from ..documents.reader import read_document

    documents = {name: read_document(file) for name, file in built_in().items()}
    return [
        {"name": name, "title": node["title"].text, "about": node["about"].text.strip()}
        for name, node in documents.items()
    ]


def example_rulesets() -> list[str]:
    return sorted({file.stem for file in data_folder("examples").glob("*.yaml")} - set(example_encounters()))


def is_encounter(path: Path) -> bool:
    from ..documents.reader import parse_document

    text = as_text(read_bytes(path), path) if path.is_file() else ""
    if re.search(r"^sides *:", text, re.MULTILINE):
        return True
    return "sides" in text and "sides" in parse_document(text, str(path.absolute()))


def rules_named_by(encounter: Encounter) -> Path | None:
    named = encounter.ruleset
    return (
        None
        if named.is_null
        else locate(named.text, Path(named.place.file).parent if named.place else Path.cwd(), named.place)
    )
