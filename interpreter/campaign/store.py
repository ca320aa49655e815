"""A campaign's store, and the rules that it plays by."""

from contextlib import AbstractContextManager
from pathlib import Path

from ..errors import Place, Problem, RulesError
from ..paths import locate, reference_to
from ..play.fight import fight_in
from ..play.saved.history import History
from ..play.saved.state import FightRecord, StoredState
from ..play.store import Store
from ..ruleset import Ruleset, load
from .characters import Characters, is_of_game
from .database import FILE, transaction
from .folder import Folder


class CampaignStore(Store):
    def __init__(self, folder: Folder, *, sheet_files: bool) -> None:
        self.sheet_files = sheet_files
        self.folder = folder
        self.warnings: list[Problem] = []  # of the rules that have been loaded
        self._loaded: dict[Path, Ruleset] = {}

    def open(self, *, writes: bool) -> AbstractContextManager[History]:
        return transaction(self.folder.path, writes=writes)

    def rules_of(self, state: StoredState) -> tuple[Ruleset, Characters]:
        rules = self.rules_of_fight(fight_in(state))
        return rules, Characters(rules.program, state)

    def load(self, path: Path) -> Ruleset:
        """Again if its files have changed, since rules may be edited at any time."""
        known = self._loaded.get(path)
        if not (known and known.origins.are_unchanged()):
            known = self._loaded[path] = load(path, sheet_files=self.sheet_files)
        self.warn(*known.warnings)
        return known

    def warn(self, *problems: Problem) -> None:
        self.warnings += [problem for problem in problems if problem not in self.warnings]

    def rules(self) -> Ruleset:
        return self.load(Folder(self.folder.file).ruleset_path)

    def rules_file(self, fight: FightRecord) -> Path | None:
        try:
            return locate(fight["ruleset"], self.folder.path)
        except RulesError:
            return None

    def rules_of_fight(self, fight: FightRecord) -> Ruleset:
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
