"""What can stop an edit, beside the mistakes that the checker finds."""

from typing import TypeVar

from ..errors import InputError, RulesError

Error = TypeVar("Error", bound=RulesError)


class Clash(RulesError):
    """The same cell or line has been changed elsewhere."""


class Doubt(RulesError):
    """The rules would check, but with a new warning."""


def about_blank(error: Error, *names: str) -> Error:
    """Notes which blanks of a form it may be about, the likeliest first."""
    vars(error)["blanks"] = names
    return error


def blanks_of(error: RulesError) -> tuple[str, ...]:
    names: tuple[str, ...] = vars(error).get("blanks", ())
    return names


def wrong(blank: str, message: str) -> InputError:
    return about_blank(InputError(message), blank)
