"""One command on a campaign's store: a transaction in which a move is made and recorded."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from ..errors import MovedOn, Place, Problem, RulesError
from ..explain.entries import Entry
from ..paths import locate, reference_to
from ..store.database import FILE, transaction
from ..store.folder import Folder
from ..store.records import Document
from ..world.asking import Asking
from .arguments import Supplied, settled
from .characters import is_of_game
from .moves import LogEntry, Reply
from .results import Resolution
from .ruleset import Ruleset, load
from .stage import asked

Command = Callable[[Document, Supplied, Asking], tuple[Resolution, LogEntry]]  # it changes the state in place


class Keeper:
    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        self.warnings: list[Problem] = []  # of the rules that have been loaded
        self._loaded: dict[Path, Ruleset] = {}

    def state(self) -> Document:
        with transaction(self.folder.path, writes=False) as store:
            return store.state()

    def load(self, path: Path) -> Ruleset:
        """Again if its files have changed, since rules may be edited at any time."""
        known = self._loaded.get(path)
        if not (known and known.origins.are_unchanged()):
            known = self._loaded[path] = load(path)
        self.warn(*known.warnings)
        return known

    def warn(self, *problems: Problem) -> None:
        self.warnings += [problem for problem in problems if problem not in self.warnings]

    def rules(self) -> Ruleset:
        return self.load(Folder(self.folder.file).ruleset_path)

    def rules_file(self, fight: Document) -> Path | None:
        try:
            return locate(fight["ruleset"], self.folder.path)
        except RulesError:
            return None

    def rules_of(self, fight: Document) -> Ruleset:
        """If the fight's own file is gone, it goes on by the campaign's rules, so long as they are of its game."""
        if file := self.rules_file(fight):
            return self.load(file)
        rules = self.rules()
        if rules.program.game != fight["game"] and not is_of_game(
            rules.program, fight["combatants"].values()
        ):
            cure = "If they have moved, say where: rulewright campaign use PATH"
            raise RulesError(
                f"The rules of this fight, '{fight['ruleset']}', are gone. {cure}",
                Place(str(self.folder.path / FILE)),
            )
        found = reference_to(rules.path, self.folder.path)
        self.warn(
            Problem(
                f"This fight began under '{fight['ruleset']}', which is gone. It goes on under '{found}'."
            )
        )
        fight["ruleset"] = found
        return rules

    def keep(self, command: Command, supplied: Supplied, *, in_fight: bool) -> Reply:
        """Any error leaves the store as it was. It is not locked while a question waits for its answer."""

        def run(asking: Asking) -> Resolution:
            with transaction(self.folder.path, writes=True) as store:
                state = store.state()
                if seen.setdefault("state", repr(state)) != repr(state):
                    raise MovedOn("The campaign has moved on since this was asked. Make the move again.")
                result, entry = command(state, supplied, asking)
                entry = entry | ({"answers": asking.given} if asking.given else {})
                store.record(
                    replace(result, status=None).as_dict() | entry,
                    state,
                    state["fights"] if in_fight else None,
                )
            return result

        seen: dict[str, str] = {}
        supplied = settled(supplied)
        return asked(run, supplied.get("ask"))


def only_notes(state: Document, *texts: str) -> Resolution:
    """The result of a command that changes the store without the rules."""
    return Resolution(
        "", {}, {}, [], {}, state["seed"], [Entry("say", text=text) for text in texts], {}, 0, []
    )
