"""Where the shipped data lives, and how a ruleset's name becomes a file."""

import json
import os
from collections.abc import Callable, Container
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from .errors import Place, mistake
from .spelling import find, offer
from .version import VERSION

SUFFIXES = (".yaml", ".yml")


@cache
def data_folder(name: str) -> Path:
    """Installed, the data is inside the package; in a clone it is beside it."""
    package = Path(__file__).resolve().parent
    return package / name if (package / name).is_dir() else package.parent / name


def is_shipped(place: Place | None) -> bool:
    return place is not None and Path(place.file).is_relative_to(data_folder("rulesets"))


def yaml_file(folder: Path, stem: str, unsaved: Container[Path] = ()) -> Path | None:
    files = (folder / (stem + suffix) for suffix in SUFFIXES)
    return next((file for file in files if file.is_file() or (unsaved and file.resolve() in unsaved)), None)


def built_in() -> dict[str, Path]:
    folders = sorted(data_folder("rulesets").iterdir())
    return {folder.name: file.resolve() for folder in folders if (file := yaml_file(folder, "ruleset"))}


def example(reference: str) -> Path | None:
    """A shipped example, by its name or by its path in a clone."""
    name = reference.replace("\\", "/").removeprefix("examples/").removesuffix(".yaml")
    files = {file.stem: file for file in data_folder("examples").glob("*.yaml")}
    return files[found].resolve() if (found := find(name, files)) else None


def locate(reference: str, folder: Path, place: Place | None = None, unsaved: Container[Path] = ()) -> Path:
    """The main file of the ruleset with this built-in name, or at this path from `folder`."""
    shipped = built_in()
    if reference in shipped:
        return shipped[reference]
    try:
        path = folder / Path(reference.replace("\\", "/")).expanduser()
        if path.is_file() or path.resolve() in unsaved:
            return path.resolve()
        if file := yaml_file(path, "ruleset", unsaved) or yaml_file(path.parent, path.name, unsaved):
            return file.resolve()
    except (OSError, ValueError, RuntimeError) as error:
        raise mistake(f"'{reference}' can't be opened as a ruleset. Check the path.", place) from error
    if name := find(reference, shipped):
        return shipped[name]
    if not (path.exists() or (reference.endswith(SUFFIXES) and "/" not in reference)) and (
        file := example(reference)
    ):
        return file
    if path.is_dir():
        raise mistake(f"The folder '{reference}' has no ruleset.yaml. Add one, or name a file in it.", place)
    raise mistake(
        f"There is no ruleset called '{reference}', and no such file. {offer(reference, shipped)}", place
    )


def reference_to(ruleset: Path, folder: Path) -> str:
    """The reverse of `locate`: a name or a relative path, so that the folder can move to another machine."""
    shipped = built_in()
    for name, file in shipped.items():
        if file == ruleset:
            return name
    if ruleset.is_relative_to(Path(__file__).resolve().parent / "examples"):  # of an installed copy
        return ruleset.stem
    try:
        relative = Path(os.path.relpath(ruleset, folder.resolve())).as_posix()
    except ValueError:  # on another drive
        return ruleset.as_posix()
    return f"./{relative}" if relative in shipped or relative.startswith("~") else relative


def campaign_file(start: Path) -> Path | None:
    """The nearest, in this folder or above."""
    return next(filter(None, (yaml_file(folder, "campaign") for folder in (start, *start.parents))), None)


def cache_file(kind: str, path: Path) -> Path:
    """Where the cache keeps something about the file at that path."""
    folder = os.environ.get("RULEWRIGHT_CACHE")
    if not folder:
        from platformdirs import user_cache_dir

        folder = user_cache_dir("rulewright")
    return Path(folder) / f"{kind}-{sha256(os.fsencode(path)).hexdigest()[:32]}.json"


def remembered(kind: str, path: Path, content: bytes, work: Callable[[], Any]) -> Any:
    """What `work` gave, as JSON, when that file last had that content. A cache that fails costs only time."""
    entry, digest = cache_file(kind, path), sha256(VERSION.encode() + content).hexdigest()
    with suppress(OSError, ValueError, TypeError, KeyError):
        return json.loads(entry.read_bytes())[digest]
    result = work()
    with suppress(OSError):
        entry.parent.mkdir(parents=True, exist_ok=True)
        entry.write_text(json.dumps({digest: result}), encoding="utf-8")
    return result
