"""What the referee can type at any question of `play`. Most are the usual commands under a shorter name."""

import shlex
from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

import click

from ...display.lines import columns, strong
from ...display.status import sheet_table
from ...display.story import story_lines
from ...errors import InputError, Refusal, RulesError
from ...inputs.arguments import PLAYERS
from ...language.scalars import read_whole
from ...spelling import by_start, loose, offer, spaced
from ..asking import answered
from ..fight import fight_command, tell_odds
from ..options import choices_from, pairs, words_and_pairs
from ..output import say, screen_width
from ..roll import roll_command
from ..show import show_command
from .session import Session
from .terminal import Completions


class Slash(NamedTuple):
    arguments: str
    about: str
    run: Callable[[Session, list[str]], None]


def _why(session: Session, words: list[str]) -> None:
    workings, back = session.story.workings, read_whole(words[0]) if words else 1
    if not workings:
        raise InputError("Nothing has been rolled yet.")
    if not (back and 0 < back <= len(workings)):
        raise InputError(
            f"Write /why for the last action, or /why 2 for the one before, up to {len(workings)}."
        )
    say(*story_lines([entry for entry in workings[-back] if not entry.minor]))


def _status(session: Session, words: list[str]) -> None:
    say(*session.tracker(session.as_it_stands().status().as_dict, screen_width(), None))


def _odds(session: Session, words: list[str]) -> None:
    with fight_command.commands["odds"].make_context("/odds", words) as context:
        tell_odds(session.as_it_stands(), **context.params)


def _sheet(session: Session, words: list[str]) -> None:
    say(*sheet_table(session.as_it_stands().sheet(" ".join(words))))


def _rule(session: Session, words: list[str]) -> None:
    rules = str(session.campaign.fight.live().resolver.rules.path)
    _run(show_command, "/rule", ["-r", rules, " ".join(words)])


def _do(session: Session, words: list[str]) -> None:
    with fight_command.commands["do"].make_context("/do", words) as context:
        given = context.params
    bare, inputs = words_and_pairs(given["inputs"])
    move = partial(
        session.campaign.fight.do,
        by_start(given["action"], _actions(session)) or given["action"],
        inputs,
        words=bare,
        ends_turn=given["end_turn"],
        rolls=",".join(given["rolls"]),
        choices=choices_from(given["choose"]),
        prefer=pairs(given["prefer"]),
        plus=given["plus"],
        seed=given["seed"],
        ask=[PLAYERS],
    )
    told, question, session.story.told = session.story.told, session.question, []
    try:
        session.make(move, [])
    finally:
        session.story.told, session.question = told, question
    session.restart(keeps_answers=not given["end_turn"])


def _handing(*, to_player: bool) -> Callable[[Session, list[str]], None]:
    def hand_over(session: Session, words: list[str]) -> None:
        say(
            *story_lines(
                answered(session.campaign.fight.hand_over(" ".join(words), to_player=to_player)).trace
            )
        )
        session.restart()

    return hand_over


def _of_fight(name: str) -> Callable[[Session, list[str]], None]:
    def run(session: Session, words: list[str]) -> None:
        _run(fight_command.commands[name], f"/{name}", words)
        session.restart()

    return run


def _run(command: click.Command, name: str, words: list[str]) -> None:
    command.main(words, name, standalone_mode=False, windows_expand_args=False)


def _help(session: Session, words: list[str]) -> None:
    say(
        "Enter rolls, or takes the default. ? says what each option does.",
        "Type faces as 3 2, or a total as =5, and after them any modifier: 14 +2, 14 +hig.",
        "An option goes by its number or its start: s2 is spearman 2.",
        "One line may hold several answers, even for several players: a 2 14, or 5 3 6.",
        "A full stop repeats everyone's declarations from the last round.",
        *columns(
            [[strong(f"/{name} {slash.arguments}".strip()), slash.about] for name, slash in SLASHES.items()]
        ),
    )


def _quit(session: Session, words: list[str]) -> None:
    raise EOFError


SLASHES = {
    "why": Slash("[N]", "the working of the last action, or of the Nth before", _why),
    "status": Slash("", "the order, and how everyone stands", _status),
    "sheet": Slash("NAME", "a sheet, and where each number comes from", _sheet),
    "rule": Slash("NAME", "a numbered rule, an action, a table or a condition", _rule),
    "undo": Slash("", "back to the last decision", lambda session, words: session.undo()),
    "redo": Slash("", "forward again", lambda session, words: session.redo()),
    "do": Slash("ACTION ...", "any action; bare words fill its inputs in order", _do),
    "odds": Slash("ACTION ...", "its chances as things stand", _odds),
    "hurt": Slash("WHO DICE", "damage. WHO is a name, a,b, a side or all", _of_fight("hurt")),
    "heal": Slash("WHO DICE", "healing", _of_fight("heal")),
    "set": Slash("WHO ...", "such as /set tam --skip 2 --note asleep --rounds 2", _of_fight("set")),
    "remove": Slash("WHO", "out of this fight; /join SIDE NAME brings one back", _of_fight("remove")),
    "join": Slash("SIDE ...", "newcomers, such as /join watch guard count=2", _of_fight("join")),
    "roll": Slash("DICE", "any dice", lambda session, words: _run(roll_command, "/roll", words)),
    "take": Slash("NAME", "be asked for an extra, or a side", _handing(to_player=True)),
    "leave": Slash("NAME", "leave anyone to the program", _handing(to_player=False)),
    "help": Slash("", "this list", _help),
    "quit": Slash("", "stop; 'play' takes the fight up again", _quit),
}


def obey(session: Session, line: str) -> None:
    """A mistake is told, and the question is asked again."""
    try:
        typed, *words = _split(line[1:]) or ["help"]
        if not (name := by_start(typed, SLASHES)):
            raise InputError(f"There is no command /{typed}. {offer(typed, SLASHES)}")
        if SLASHES[name].arguments[:1].isalpha() and not words:
            raise InputError(f"Write /{name} {SLASHES[name].arguments}: {SLASHES[name].about}.")
        SLASHES[name].run(session, words)
    except click.exceptions.Exit:  # after --help
        pass
    except click.ClickException as error:
        session.complain(error.format_message())
    except RulesError as error:
        session.complain(
            f"Refused: {error.problems[0].message}" if isinstance(error, Refusal) else str(error)
        )


def _split(line: str) -> list[str]:
    """A lone apostrophe is part of a name."""
    try:
        return shlex.split(line)
    except ValueError:
        return line.split()


def _actions(session: Session) -> list[str]:
    program = session.campaign.fight.live().resolver.program
    return [name for name, action in program.actions.items() if not action.internal]


def completions(session: Session, options: list[str]) -> Completions:
    def complete(line: str) -> Iterable[tuple[str, str]]:
        *before, typed = line.split(" ") if line.startswith("/") else [line]
        if not line.startswith("/"):
            known: Iterable[str] = map(spaced, options)
        else:
            known = _arguments(session, before) if before else (f"/{name}" for name in SLASHES)
        return [(text, typed) for text in known if loose(text).startswith(loose(typed))]

    return complete


def _arguments(session: Session, before: list[str]) -> list[str]:
    name, position = by_start(before[0][1:], SLASHES), len(before)
    try:
        fight = session.campaign.fight.live()
    except RulesError:
        return []
    program, people = fight.resolver.program, fight.status().combatants
    sides = list(dict.fromkeys(sheet["side"] for sheet in people.values()))
    match name:
        case "do" | "odds" if position == 1:
            return _actions(session)
        case "do" | "odds":
            action = program.actions.get(before[1])
            return [*people, *(f"{field.name}=" for field in (action.inputs if action else ()))]
        case "rule":
            return [*_actions(session), *program.tables, *program.written("conditions")]
        case "join":
            return sides if position == 1 else [*fight.status().removed, *program.roster, "count=", "name="]
        case "set" if before[-1] in ("--apply", "--remove"):
            return [
                one.name for one in program.written("conditions").values() if not (one.is_quiet or one.active)
            ]
        case "set" if position > 1:
            fields = (f"{field.name}=" for field in program.sheet if not (field.is_formula or field.is_quiet))
            return [*fields, "side=", "--apply", "--remove", "--note", "--rounds", "--at", "--skip"]
        case "take" | "leave" | "hurt" | "heal" | "remove":
            return [*people, *sides]
    return list(people) if name in ("set", "sheet") else []
