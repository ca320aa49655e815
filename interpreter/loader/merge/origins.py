"""Everything on disk that a ruleset was made from, so that a later run can tell whether it changed."""

from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path

from ...documents.files import read_bytes
from ...errors import Place, RulesError
from ...paths import locate


@dataclass(slots=True)
class Origins:
    """Files are read through this, so that none is missed."""

    digests: dict[str, str] = field(default_factory=dict)
    searches: list[tuple[str, str, tuple[str, ...]]] = field(default_factory=list)
    bases: list[tuple[str, str, str]] = field(default_factory=list)
    unsaved: dict[Path, bytes] = field(default_factory=dict)  # these take the place of the disk's files

    def read(self, path: Path, named_at: Place | None) -> bytes:
        if path in self.unsaved:
            return self.unsaved[path]
        self.digests[str(path)] = ""
        data = read_bytes(path, named_at)
        self.digests[str(path)] = sha256(data).hexdigest()
        return data

    def search(self, folder: Path, pattern: str, named_at: Place | None) -> list[Path]:
        self.searches.append((str(folder), pattern, _search(folder, pattern, named_at)))
        found = [Path(file) for file in self.searches[-1][2]]
        if not (self.unsaved and is_glob(pattern)):
            return found
        depth = len(Path(pattern).parts)
        inside = (file for file in self.unsaved if file.is_relative_to(folder) and file.match(pattern))
        return sorted({*found, *(file for file in inside if len(file.relative_to(folder).parts) == depth)})

    def base(self, folder: Path, reference: str, named_at: Place | None) -> Path:
        self.bases.append((str(folder), reference, str(locate(reference, folder, named_at, self.unsaved))))
        return Path(self.bases[-1][2])

    def are_unchanged(self) -> bool:
        try:
            return (
                all(_search(Path(folder), pattern, None) == found for folder, pattern, found in self.searches)
                and all(str(locate(name, Path(folder))) == found for folder, name, found in self.bases)
                and all(_digest(Path(file)) == old for file, old in self.digests.items())
            )
        except RulesError:
            return False


def _digest(path: Path) -> str:
    """Empty for a file that can't be read, so that its turning up is a change too."""
    try:
        return sha256(read_bytes(path)).hexdigest()
    except RulesError:
        return ""


def is_glob(pattern: str) -> bool:
    return any(sign in pattern for sign in "*?")


def _search(folder: Path, pattern: str, named_at: Place | None) -> tuple[str, ...]:
    pattern = pattern.replace("\\", "/")
    outside = RulesError(
        f"'{pattern}' leads outside the ruleset's folder. Move the file inside it.", named_at
    )
    if Path(pattern).is_absolute() or (is_glob(pattern) and ".." in Path(pattern).parts):
        raise outside
    try:
        found = [folder / pattern]
        if is_glob(pattern):
            # Editors and file systems leave hidden twins, such as ._tables.yaml, beside real files.
            found = [
                file
                for file in sorted(folder.glob(pattern))
                if not any(part.startswith((".", "~$")) for part in file.relative_to(folder).parts)
            ]
        files = [file.resolve() for file in found if not (is_glob(pattern) and file.is_dir())]
    except (OSError, ValueError, RuntimeError) as error:
        raise RulesError(f"'{pattern}' can't be followed to a file. Check the name.", named_at) from error
    if not all(file.is_relative_to(folder) for file in files):
        raise outside
    if any(part.startswith(".") for file in files for part in file.relative_to(folder).parts):
        raise RulesError(f"'{pattern}' leads to a hidden file, which is never read. Rename it.", named_at)
    return tuple(map(str, files))
