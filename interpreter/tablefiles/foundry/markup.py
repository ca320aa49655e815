"""Foundry VTT's HTML, markup and dice formulas, in our terms."""

import re
from html import unescape
from html.parser import HTMLParser

from ...errors import Place, Report
from ...text import tidy
from ..dialects import from_foundry
from ..found import TERMINAL_CODE
from ..links import link_to, roll_of

MARKUP = re.compile(r"(?:@|&amp;|&)([A-Za-z]+)\[([^\[\]]*(?:\[[^\[\]]*\][^\[\]]*)?)\](?:\{([^{}]*)\})?")
INLINE_ROLL = re.compile(
    r"\[\[(?:/([a-z]+) +)?((?:[^\[\]]|\[[^\[\]]*\]){1,300})\]\](?:\{([^{}]*)\})?", re.IGNORECASE
)
ROLL_COMMANDS = (
    "",
    "r",
    "roll",
    "gmr",
    "gmroll",
    "br",
    "broll",
    "blindroll",
    "sr",
    "selfroll",
    "pr",
    "publicroll",
)
TAG = re.compile(
    r"</?(?:p|br|div|span|a|b|i|u|em|strong|ul|ol|li|h[1-6]|table|img|script|style|sup|sub)\b[^<>]*>|&#?\w+;",
    re.IGNORECASE,
)


class _Paragraphs(HTMLParser):
    def __init__(self, html: str) -> None:
        super().__init__()
        self.found: list[list[str]] = [[]]
        self.is_hidden = False
        self.has_pictures = False
        self.feed(html.replace("<![", "&lt;!["))
        self.close()

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self.is_hidden = tag in ("script", "style")
        self.has_pictures |= tag == "img"
        if tag == "br":
            self.found[-1].append("\n")
        elif tag in ("p", "div", "li", "tr", "td") or re.fullmatch("h[1-6]", tag):
            self.found.append([])

    def handle_endtag(self, tag: str) -> None:
        self.is_hidden = False

    def handle_data(self, data: str) -> None:
        self.found[-1] += [] if self.is_hidden else [data]


def paragraphs_of(html: str, place: Place, report: Report) -> list[str]:
    def of_roll(found: re.Match[str]) -> str:
        if (found[1] or "").lower() in ROLL_COMMANDS and (dice := from_foundry(unescape(found[2]))):
            return roll_of(dice) + (
                f" ({found[3]})" if found[3] and "d" not in found[3].lower().partition(" ")[0] else ""
            )
        report.warn(f"'{found[0][:60]}' can't be rolled here, so only its words are kept.", place)
        return found[3] or found[2]

    def of_markup(found: re.Match[str]) -> str:
        kind, target, label = found.groups()
        if kind == "RollTable" or (kind == "UUID" and "RollTable" in target.split(".")):
            return link_to(target.rpartition(".")[2], label or (target if kind == "RollTable" else ""))
        if label and (kind == "Compendium" or (kind == "UUID" and target.startswith("Compendium."))):
            return link_to(target.rpartition(".")[2], label, may_be_no_table=True)
        if not label and kind != "Reference":
            report.warn(
                f"'{found[0][:60]}' is a link with no name, so only its address is kept. Reword it.", place
            )
        return label or target.rpartition("=")[2]

    is_html = TAG.search(html)
    texts = [MARKUP.sub(of_markup, INLINE_ROLL.sub(of_roll, html))]
    if is_html:
        parsed = _Paragraphs(texts[0])
        texts = ["".join(parts) for parts in parsed.found]
        if parsed.has_pictures:
            report.warn("A picture in this text is dropped.", place)
    return [text for text in (TERMINAL_CODE.sub("", tidy(text)).strip() for text in texts) if text]
