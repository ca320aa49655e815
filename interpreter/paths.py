"""Where the shipped data lives, and how a ruleset's name becomes a file."""

import os
from pathlib import Path

from .errors import Place, mistake
from .spelling import find, offer

SUFFIXES = (".yaml", ".yml")


def data_folder(name: str) -> Path:
    """Installed, the data is inside the package; in a clone it is beside it."""
    package = Path(__file__).resolve().parent
    return package / name if (package / name).is_dir() else package.parent / name


def yaml_file(folder: Path, stem: str) -> Path | None:
    return next((file for suffix in SUFFIXES if (file := folder / (stem + suffix)).is_file()), None)


def built_in() -> dict[str, Path]:
    folders = sorted(data_folder("rulesets").iterdir())
    return {folder.name: file.resolve() for folder in folders if (file := yaml_file(folder, "ruleset"))}


def locate(reference: str, folder: Path, place: Place | None = None) -> Path:
    """The main file of the ruleset with this built-in name, or at this path from `folder`."""
    shipped = built_in()
    if reference in shipped:
        return shipped[reference]
    try:
        path = folder / Path(reference.replace("\\", "/")).expanduser()
        if path.is_file():
            return path.resolve()
        if file := yaml_file(path, "ruleset") or yaml_file(path.parent, path.name):
            return file.resolve()
    except (OSError, ValueError, RuntimeError) as error:
        raise mistake(f"'{reference}' can't be opened as a ruleset. Check the path.", place) from error
    if name := find(reference, shipped):
        return shipped[name]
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
    try:
        relative = Path(os.path.relpath(ruleset, folder.resolve())).as_posix()
    except ValueError:  # on another drive
        return ruleset.as_posix()
    return f"./{relative}" if relative in shipped or relative.startswith("~") else relative


def campaign_file(start: Path) -> Path | None:
    """The nearest, in this folder or above."""
    return next(filter(None, (yaml_file(folder, "campaign") for folder in (start, *start.parents))), None)
