"""campaign.yaml, which belongs to the user: finding it, starting one, and changing its one value."""

import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from ..documents.files import as_text, read_bytes
from ..documents.nodes import Node
from ..documents.saving import save, schema_line
from ..documents.yaml_text import scalar
from ..errors import InputError, Place, Problem, RulesError
from ..paths import campaign_file, locate, reference_to, yaml_file
from ..text import ODD_SPACES, encoding_of

# What `init` writes. Such a file needs no parser and no schema, which a referee would wait for at every command.
AS_WRITTEN = re.compile(
    r"(?:#[^\n]*\n)*format: 1\n(?:#[^\n]*\n)*ruleset: (?P<ruleset>[a-z.][\w./-]*[\w.])\n", re.ASCII
)


@dataclass
class Folder:
    file: Path

    @classmethod
    def nearest(cls, start: Path) -> "Folder":
        file = campaign_file(start.absolute())
        if not file:
            raise RulesError(
                "There is no campaign in this folder or above it. Start one: rulewright campaign init -r RULES"
            )
        return cls(file)

    @classmethod
    def create(cls, path: Path, ruleset: Path) -> "Folder":
        path = path.resolve()
        folder = cls(yaml_file(path, "campaign") or path / "campaign.yaml")
        if folder.file.exists():
            raise RulesError(
                "This is a campaign already. To change its rules: rulewright campaign use RULES",
                Place(str(folder.file)),
            )
        lines = [
            schema_line("campaign"),
            "format: 1",
            "# A built-in name, or a path from this file. 'rulewright campaign use RULES' checks it and changes it.",
            f"ruleset: {scalar(reference_to(ruleset, path), keep_text=True)}",
        ]
        save(folder.file, "\n".join([*lines, ""]).encode())
        return folder

    @property
    def path(self) -> Path:
        return self.file.parent

    @cached_property
    def named_ruleset(self) -> Node:
        text = as_text(read_bytes(self.file), self.file)
        if (found := AS_WRITTEN.fullmatch(text)) and found["ruleset"] not in ("null", "true", "false"):
            return Node(found["ruleset"], Place(str(self.file), text.count("\n"), len("ruleset: ") + 1))
        from ..documents.reader import parse_document
        from ..documents.schema import validate

        return validate(parse_document(text, str(self.file)), "campaign")["ruleset"]

    @property
    def ruleset_path(self) -> Path:
        named = self.named_ruleset
        try:
            return locate(named.text, self.path, named.place)
        except RulesError as error:
            error.problems.append(Problem("If the rules have moved, say where: rulewright campaign use PATH"))
            raise

    def use(self, ruleset: Path) -> None:
        """Every other byte of the file stays as it is."""
        import yaml

        from ..documents.reader import parse_document

        place, reference = self.named_ruleset.place, reference_to(ruleset, self.path)
        data = read_bytes(self.file)
        encoding = {"utf-8-sig": "utf-8", "utf-16": "utf-16-le" if data[0] == 0xFF else "utf-16-be"}.get(
            encoding_of(data), encoding_of(data)
        )
        text = data.decode(encoding)
        try:
            root: Any = yaml.compose(ODD_SPACES.sub(" ", text), yaml.SafeLoader)
            value = next(value for key, value in root.value if key.value == "ruleset")
            written = scalar(reference, keep_text=True)
            changed = (text[: value.start_mark.index] + written + text[value.end_mark.index :]).encode(
                encoding
            )
            old, new = (parse_document(as_text(part, self.file)).plain() for part in (data, changed))
        except (yaml.YAMLError, StopIteration, UnicodeError, InputError):
            old, new = {}, None
        if new != old | {"ruleset": reference}:
            raise RulesError(
                f"This value can't be changed safely as it is written. Type it yourself: ruleset: {reference}",
                place,
            )
        save(self.file, changed, replace=True)
        del self.named_ruleset
