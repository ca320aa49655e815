"""The lines of a note or a paste that are in no table. Each is kept as a table's `about`, or warned of."""

import re
from itertools import groupby
from pathlib import Path

from ..errors import Place, Report
from ..spelling import loose
from .found import BLOCK_ID, FRONT_MATTER, RawGrid
from .items import ITEM

HEADING = re.compile(r"[ >]*#+ ")
LONGEST_ABOUT = 5_000


def keep_prose(path: Path, text: str, grids: list[RawGrid], report: Report) -> list[RawGrid]:
    """Between two headings, a line goes with the table below it, or else with the one above.

    A heading that names no table counts as such a line.
    """
    lines, owners = text.split("\n"), {line: grid for grid in grids for line in grid.lines}
    front_matter = FRONT_MATTER.match(text)
    names = {loose(grid.name) for grid in grids if grid.is_headed or not grid.block_id}
    waiting: list[int] = []
    above: RawGrid | None = None

    def settle(grid: RawGrid | None) -> None:
        is_kept = {at: not ITEM.match(lines[at - 1]) for at in waiting}
        room = LONGEST_ABOUT - sum(len(lines[at - 1]) for at in waiting) if grid else -1
        for keeps, run in groupby(waiting, key=lambda at: is_kept[at] and room >= 0):
            numbers = list(run)
            if grid and keeps:
                words = (lines[at - 1].strip("#*_> \t") for at in numbers)
                grid.about += [line for line in words if line.rstrip(":") != grid.name or not grid.is_headed]
            else:
                many = f"Lines {numbers[0]} to {numbers[-1]} are" if numbers[1:] else "This line is"
                cure = "If it is a list to roll on, name its dice in the line above it."
                report.warn(f"{many} in no table, and left out. {cure}", Place(str(path), numbers[0], 1))
        waiting.clear()

    for at, line in enumerate(lines, 1):
        if at in owners:
            settle(above := owners[at])
        elif HEADING.match(line):
            if above or not all(HEADING.match(lines[one - 1]) for one in waiting):
                settle(above)
            above = None
            waiting += [at] * (loose(line.strip("#*_>: \t")) not in names)
        elif found := BLOCK_ID.fullmatch(line):
            if above and not waiting:  # otherwise it names the prose between them
                above.block_id = above.block_id or found[1]
        elif any(map(str.isalnum, line)) and not (front_matter and at <= front_matter[0].count("\n")):
            waiting.append(at)
    settle(above)
    return grids
