"""Self-contained HTML pages. Whatever comes from a ruleset is escaped by the templates."""

import re
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from ..book.contents import KINDS, Contents
from ..book.differences import change_text
from ..book.handout import handout
from ..spelling import spaced, titled
from ..text import printable
from .charts import Chart, shortened
from .figures import Figure

TEMPLATES = Path(__file__).with_name("templates")


@cache
def _templates(folder: Path) -> Environment:
    environment = Environment(
        loader=FileSystemLoader([folder, TEMPLATES]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(
        spaced=spaced, titled=titled, change_text=change_text, prose=_prose, shortened=shortened
    )
    return environment


def render(folder: Path, template: str, /, **values: Any) -> str:
    """Whatever the template is given stays text."""
    return printable(_templates(folder).get_template(template).render(**values))


def _prose(text: str) -> Markup:
    """Text, with its `code` and its *(remarks)* set apart."""
    coded = re.sub("`([^`]+)`", r"<code>\1</code>", str(escape(text)))
    return Markup(re.sub(r"\*(\([^*<]+\))\*", r'<i class="faint">\1</i>', coded))


def book_page(contents: Contents) -> str:
    sections = {
        section: [contents.article(section, name) for name in contents.program.written(section)]
        for section in KINDS
    }
    sections["actions"].sort(key=lambda article: article.is_internal)
    return render(
        TEMPLATES,
        "book.html.jinja",
        program=contents.program,
        contents=contents,
        handout=handout(contents),
        **sections,
    )


def handout_page(contents: Contents, title: str) -> str:
    return render(TEMPLATES, "handout.html.jinja", title=title, contents=contents, handout=handout(contents))


def chart_page(title: str, figures: list[Figure], notes: list[str], sentence: str = "") -> str:
    return render(
        TEMPLATES,
        "charts.html.jinja",
        sentence=sentence,
        title=title,
        charts=[Chart.of(figure) for figure in figures if figure.labels],
        notes=notes,
    )
