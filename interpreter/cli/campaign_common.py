"""What `fight` and `campaign` share: the referee's rulings, the log, undo and redo."""

from collections.abc import Callable, Sequence
from functools import wraps
from pathlib import Path
from typing import Any

import click

from ..campaign.campaign import Campaign
from ..display.lines import Line, faint
from ..display.status import brief_log, command_text, entry_story, log_lines, log_markdown, whose_turn
from ..display.story import story
from ..documents.outputs import OutputFile
from ..errors import InputError
from ..inputs.arguments import Supplied
from ..play.results import Resolution
from ..play.store import Reply
from .asking import answered
from .options import (
    brief_option,
    command,
    force_option,
    inputs_argument,
    json_option,
    pairs,
    rolls_option,
    seed_option,
    table_options,
    verbose_option,
)
from .output import report, warn, warn_of_rules


def here() -> Campaign:
    """The warnings of whichever rules it comes to load are told when the command ends."""
    campaign = Campaign(sheet_files=True)
    click.get_current_context().call_on_close(lambda: warn_of_rules(campaign.warnings))
    return campaign


def tell_played(
    reply: Reply,
    as_json: bool,
    verbose: bool = False,
    after: Callable[[Resolution], list[Line]] | None = None,
) -> None:
    result = answered(reply)
    report(
        as_json,
        result.as_dict,
        lambda: [*story(result, verbose=verbose, seed=False), *(after(result) if after else ())],
    )
    warn(result.warnings)


def next_up(result: Resolution) -> list[Line]:
    """The story ends by naming whose turn begins, so this adds only what it leaves unsaid."""
    status = result.status and result.status.as_dict()
    if status and status["over"]:
        return [faint("To keep the characters' wounds and close it: rulewright fight end")]
    return (
        [faint(whose_turn(status))]
        if status and (len(status["turn"]) != 1 or status["order"][0]["action"])
        else []
    )


def ruling_options(work: Callable[..., Any]) -> Callable[..., Any]:
    @click.argument("name")
    @inputs_argument
    @click.option("--apply", multiple=True, metavar="CONDITION", help="Give its inputs as name=value too.")
    @click.option("--remove", multiple=True, metavar="CONDITION")
    @click.option("--rounds", metavar="N", help="What is applied lasts this round and so many more.")
    @click.option("--until", metavar="EVENT", help="What is applied lasts until this event.")
    @click.option("--times", type=click.IntRange(min=1), default=1, help="How often the event must happen.")
    @click.option("--of", metavar="NAME", help="Whose event counts.")
    @click.option(
        "--note", multiple=True, metavar="TEXT", help="A condition of your own, which no rule reads."
    )
    @rolls_option
    @seed_option
    @json_option
    @wraps(work)
    def with_ruling(
        name: str, inputs: Sequence[str], rolls: Sequence[str], as_json: bool, **details: Any
    ) -> Any:
        return work(name, pairs(inputs), details | {"rolls": ",".join(rolls)}, as_json)

    return with_ruling


def health_commands(*, in_fight: bool) -> list[click.Command]:
    def made(verb: str, about: str) -> click.Command:
        @command(
            verb,
            help=f"{about} NAME is one, a,b, a side or all. AMOUNT is a number, or dice thrown once for all.",
        )
        @click.argument("name")
        @click.argument("amount")
        @table_options
        def change(name: str, amount: str, supplied: Supplied, as_json: bool, verbose: bool) -> None:
            subject = here().fight if in_fight else here()
            tell_played(getattr(subject, verb)(name, amount, **supplied), as_json, verbose)

        return change

    return [made("hurt", "Deal damage."), made("heal", "Heal damage.")]


def sheet_pairs(inputs: Sequence[str]) -> dict[str, str]:
    """A bare first word is what to copy."""
    return pairs(
        [f"like={word}" if not position and "=" not in word else word for position, word in enumerate(inputs)]
    )


def log_command(*, whole: bool) -> click.Command:
    @command("log", help=f"Tell all that has happened in {'the campaign' if whole else 'the latest fight'}.")
    @click.option("--markdown", is_flag=True, help="As Markdown, for a journal.")
    @click.option("-o", "--output", type=click.Path(path_type=Path), help="Write the Markdown to this file.")
    @force_option
    @brief_option
    @verbose_option
    @json_option
    def log(
        markdown: bool, brief: bool, output: Path | None, force: bool, verbose: bool, as_json: bool
    ) -> None:
        if brief and (markdown or output or verbose):
            raise InputError("--brief is a log of its own kind. Leave out --markdown, -o and -v.")
        entries = here().log() if whole else here().fight.log()
        if output:
            subject = "the campaign's log" if whole else f"the log of fight {here().fight.number}"
            OutputFile(output, subject, force).save(log_markdown(entries, verbose=verbose).encode())

        def lines() -> list[Line]:
            if output:
                return [f"Wrote {output}."]
            if brief:
                return brief_log(entries)
            return (
                [log_markdown(entries, verbose=verbose).rstrip()]
                if markdown
                else log_lines(entries, verbose=verbose)
            )

        report(as_json, lambda: {"entries": entries}, lines)

    return log


@command("undo")
@json_option
def undo(as_json: bool) -> None:
    """Take back the last command, dice and all."""
    entry = here().undo()
    report(as_json, lambda: {"undone": entry}, lambda: [f"Took back: {command_text(entry)}"])


@command("redo")
@json_option
def redo(as_json: bool) -> None:
    """Bring back what was undone, with the same dice and choices."""
    entry = here().redo()
    report(
        as_json,
        lambda: {"redone": entry},
        lambda: [f"Brought back: {command_text(entry)}", *entry_story(entry)],
    )
