"""The command line: a module for each command, and one place where errors become output and an exit status."""

import gc
import os
import sys
from importlib import import_module
from io import TextIOWrapper
from typing import NoReturn

import click

from ..display.lines import Styled
from ..documents.files import FILES_READ
from ..errors import FightOver, InputError, Problem, Refusal, RulesError
from ..spelling import offer
from ..version import VERSION
from .output import emit_json, forget_warnings, say

# Each has a module of its name, which is imported only when that command is run.
COMMANDS = (
    *("resolve", "roll", "odds", "simulate", "play", "campaign", "fight"),
    *("list", "show", "book", "workshop", "new", "check", "test", "pack", "table"),
)


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in COMMANDS:
            command: click.Command = getattr(
                import_module(".list_" if cmd_name == "list" else f".{cmd_name}", __name__),
                f"{cmd_name}_command",
            )
            return command
        if ctx.resilient_parsing:
            return None
        raise click.UsageError(f"There is no command '{cmd_name}'. {offer(cmd_name, COMMANDS)}")


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(VERSION, prog_name="rulewright")
def rulewright() -> None:
    """Tabletop role-playing combat from YAML: explain a roll, get its exact odds, or play whole fights.

    \b
    Try:  rulewright list
          rulewright show -r RULES
    """


def main(args: list[str] | None = None) -> NoReturn:
    gc.set_threshold(100_000)  # loading makes many objects and no garbage
    for name, mode in {"stdin": "r", "stdout": "w", "stderr": "w"}.items():
        if getattr(sys, name) is None:  # it was closed before we started
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        status = run(sys.argv[1:] if args is None else args)
        sys.stdout.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = 1
    except OSError as error:
        say(f"The system stopped this: {error.strerror}. Check the folder and the disk.", err=True)
        status = 1
    gc.freeze()  # spares the exit a last search for garbage
    sys.exit(status)


def run(args: list[str]) -> int:
    forget_warnings()
    FILES_READ.set(set())
    try:
        return int(rulewright.main(args, "rulewright", standalone_mode=False, windows_expand_args=False) or 0)
    except (click.Abort, KeyboardInterrupt):
        return 130
    except click.exceptions.NoArgsIsHelpError as bare:
        say(bare.format_message())
        return 0
    except click.ClickException as error:
        context = getattr(error, "ctx", None)
        cure = f" See '{context.command_path} --help'." if context else ""
        return _fail(InputError(error.format_message() + cure), "--json" in args)
    except RulesError as error:
        if error.fight:
            replay = "--seed {} --replay {}".format(*error.fight)
            error.problems.append(Problem(f"To see its story, add: {replay}"))
        if isinstance(error, FightOver):
            error.problems = [Problem(f"{error.problems[0].message} Close it with 'fight end'.")]
        return _fail(error, "--json" in args)


def _fail(error: RulesError, as_json: bool) -> int:
    if as_json:
        emit_json(error.as_dict() | ({"refused": True} if isinstance(error, Refusal) else {}))
    elif isinstance(error, Refusal):
        say([Styled("Refused: ", "bad"), error.problems[0].message], err=True)
    else:
        say(str(error), err=True)
    return 2 if isinstance(error, InputError) else 1
