"""campaign.yaml, which belongs to the user: finding it, starting one, and changing its one value."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from ..documents.files import as_text, read_bytes
from ..documents.nodes import Node
from ..documents.saving import save, schema_line
from ..documents.writer import scalar, text_node
from ..errors import Place, Problem, RulesError
from ..paths import campaign_file, locate, reference_to, remembered, yaml_file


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
        def read() -> list[str | int]:
            from ..documents.reader import parse_document
            from ..documents.schema import validate

            named = validate(parse_document(as_text(data, self.file), str(self.file)), "campaign")["ruleset"]
            return [named.text, *(named.place or Place(""))[1:]]

        data = read_bytes(self.file)
        text, line, column = remembered("campaign", self.file, data, read)
        return Node(text, Place(str(self.file), line, column))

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
        from ..documents.editor import YamlFile, with_value

        if self.named_ruleset.text != (reference := reference_to(ruleset, self.path)):
            file = YamlFile(read_bytes(self.file), str(self.file))
            save(
                self.file,
                file.meaning(with_value(file.document, ["ruleset"], text_node(reference))),
                replace=True,
            )
            del self.named_ruleset
