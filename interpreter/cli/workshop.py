"""Opening the workshop."""

from importlib.util import find_spec

import click

from ..errors import RulesError
from . import completion
from .options import command
from .output import say


@command("workshop")
@click.argument("named", required=False, metavar="[RULES]", shell_complete=completion.rulesets)
@click.option("-r", "--ruleset", "rules", hidden=True)
@click.option(
    "--port", type=click.IntRange(0, 65_535), default=0, metavar="N", help="By default any that is free."
)
@click.option("--no-browser", is_flag=True, help="Only print the address.")
def workshop_command(named: str | None, rules: str | None, port: int, no_browser: bool) -> None:
    """Change tables in a browser, and watch the odds move."""
    if not find_spec("nicegui"):
        raise RulesError(
            "The workshop needs the extra 'rulewright[workshop]'. In its folder, run: pip install '.[workshop]'"
        )
    from ..workshop.server import serve

    def announce(address: str) -> None:
        say(address)
        say("That is the workshop's address, for you alone. Ctrl-C stops it.", err=True)

    serve(named or rules, port, announce, opens_browser=not no_browser)
