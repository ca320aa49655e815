"""`resolve`: one action, explained."""

from collections.abc import Sequence

import click

from ..display.story import story
from ..inputs.arguments import Supplied
from ..inputs.plus import plus_words
from ..play.results import Resolution
from .asking import answered
from .loading import ruleset_for
from .options import action_argument, command, inputs_argument, pairs, rules_option, table_options
from .output import report, warn


def tell(result: Resolution, as_json: bool, verbose: bool) -> None:
    report(as_json, result.as_dict, lambda: story(result, verbose=verbose))
    warn(result.warnings)


@command("resolve")
@rules_option
@action_argument
@inputs_argument
@table_options
@click.option(
    "--as-example", is_flag=True, help="Print what happened as an example to paste into the ruleset."
)
def resolve_command(
    rules: str | None,
    action: str,
    inputs: Sequence[str],
    supplied: Supplied,
    as_json: bool,
    verbose: bool,
    as_example: bool,
) -> None:
    """Resolve one action and explain it. Nothing is stored.

    An input is name=value. A combatant is a roster entry, a campaign's character or a file with one
    sheet, and name.field=value changes one of its fields.
    """
    ruleset, given = ruleset_for(rules), pairs(inputs)
    result = answered(ruleset.resolve(action, given, **supplied))
    if as_example:
        from ..play.examples import example_text

        text = example_text(ruleset, result, given, plus_words(supplied["plus"]))
        report(as_json, lambda: result.as_dict() | {"example": text}, lambda: [text])
    else:
        tell(result, as_json, verbose)
