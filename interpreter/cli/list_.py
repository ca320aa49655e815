"""`list`: the rulesets and encounters that can be named."""

from ..display.lines import columns, faint, strong
from ..inputs.files import example_encounters, example_rulesets, shipped
from .options import command, json_option
from .output import report


@command("list")
@json_option
def list_command(as_json: bool) -> None:
    """The rulesets and example encounters that can be named."""
    found = shipped()
    lines = [
        *columns([[strong(one["name"]), one["title"]] for one in found], indent=""),
        faint("Name one with -r, or give the path of your own."),
        "",
        f"Small examples: {', '.join(example_rulesets())}",
        f"Encounters for simulate and play: {', '.join(encounters := example_encounters())}",
    ]
    report(as_json, lambda: {"rulesets": found, "encounters": encounters}, lambda: lines)
