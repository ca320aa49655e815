"""A game's numbered rules in prose, with those of its house rules laid over them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ...spelling import listing
from .layers import Layer


@dataclass(slots=True)
class Rule:
    number: str
    text: str
    layer: Layer  # the ruleset that wrote it
    changed_by: list[str] = field(default_factory=list)  # such as `tables.armor`, or an example that is upset

    @property
    def is_house_rule(self) -> bool:
        return bool(self.layer.ancestors)

    @property
    def mark(self) -> str:
        if self.changed_by:
            return f"changed by a house rule: {listing(self.changed_by[:3])}"
        return "house rule" if self.is_house_rule else ""


class Chapter(NamedTuple):
    heading: str
    rules: list[Rule]


def chapters_of(layers: Sequence[Layer]) -> list[Chapter]:
    """A house rule rewords one of its own bases' rules by its heading and number, or strikes it with null."""
    chapters: list[Chapter] = []
    for layer in layers:
        for heading, written in layer.document["rules"].entries.items():
            alike = [one for one in chapters if one.heading == heading and layer.ancestors]
            if not alike:
                chapters.append(Chapter(heading, []))
            rules = (alike[0] if alike else chapters[-1]).rules
            for number, node in written.entries.items():
                olds = [
                    at
                    for at, old in enumerate(rules)
                    if old.number == number and old.layer.path in layer.ancestors
                ]
                for at in reversed(olds):
                    del rules[at]
                rules.insert(
                    olds[0] if olds else len(rules), Rule(number, " ".join(node.text.split()), layer)
                )
    return chapters
