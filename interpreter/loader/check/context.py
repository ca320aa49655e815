"""What every part of the checker shares."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from ...documents.nodes import Node
from ...errors import Place, Report, RulesError, mistake
from ...language.program import Program
from ...spelling import offer


@dataclass(slots=True)
class Context:
    """The program so far, and what has been found wrong with it."""

    program: Program
    report: Report = field(default_factory=Report)
    broken: set[str] = field(default_factory=set)
    inherited: set[str] = field(default_factory=set)  # the files of the bases
    house_files: set[str] = field(default_factory=set)  # those of the rulesets that extend another
    terms: int = 0  # in the expressions so far

    def unknown(self, problem: str, name: str, known: Iterable[str], place: Place | None) -> RulesError:
        """The error has no message if that name's own definition has been reported already."""
        return RulesError() if name in self.broken else mistake(f"{problem} {offer(name, known)}", place)

    def require(self, kind: str, node: Node, known: Iterable[str]) -> str:
        if node.text not in known:
            raise self.unknown(f"There is no {kind} called '{node}'.", node.text, known, node.place)
        return node.text


def remarks(node: Node) -> dict[str, Any]:
    """The name, place, `about` and `basis` that any definition may have."""
    return {
        "name": node.key,
        "place": node.where,
        "about": node["about"].text.strip(),
        "basis": node["basis"].text,
    }
