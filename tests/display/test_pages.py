"""The book and the charts, as a real browser sees them."""

import html
import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from support import GAMES, copy_skirmish, edit, write, write_rules

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
HOSTILE = "<img src=x onerror=alert(1)></style><script>alert(2)</script>"

# The page allows no script, so a frame around it does the measuring.
PROBE = """<iframe src="page.html" style="width: 360px; height: 700px; border: 0" onload="
  const page = this.contentDocument, all = selector => [...page.querySelectorAll(selector)];
  document.body.textContent = JSON.stringify({
    overflow: page.documentElement.scrollWidth - page.documentElement.clientWidth,
    scrolling: all('.scroll').filter(box => box.scrollWidth > box.clientWidth).length,
    text: page.body.innerText,
    active: all('script, img, link, iframe').length,
    deadLinks: all('a').filter(link => !page.getElementById(link.getAttribute('href').slice(1))).length,
    marked: all('tr.house th').map(cell => cell.innerText),
    bars: all('rect').map(bar => bar.getBoundingClientRect().height),
    labels: all('svg text').map(label => label.textContent),
  })"></iframe>"""


def browse(*arguments):
    if not CHROMIUM:
        pytest.skip("needs Chromium on PATH")
    quiet = [
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
    ]
    as_root = ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    command = [
        CHROMIUM,
        "--headless",
        *quiet,
        *as_root,
        f"--user-data-dir={Path('profile').absolute()}",
        *arguments,
    ]
    return subprocess.run(command, capture_output=True, text=True, check=True, timeout=120).stdout


def on_a_phone(width=360):
    probe = write("probe.html", PROBE.replace("360px", f"{width}px"))
    dumped = browse("--allow-file-access-from-files", "--dump-dom", probe.as_uri())
    return json.loads(html.unescape(re.search("<body>(.*)</body>", dumped, re.DOTALL)[1]))


def test_a_book_has_its_chances_its_steps_and_its_house_rules(cli):
    copy_skirmish()
    edit(
        "bloodier.yaml",
        "name: bloodier",
        f"name: bloodier\ncredit: '{HOSTILE}'\nroster: {{'{HOSTILE}': {{like: thug}}}}",
    )
    cli("book -r bloodier.yaml -o page.html")
    seen = on_a_phone()
    assert (seen["overflow"], seen["active"], seen["deadLinks"], seen["marked"]) == (
        0,
        0,
        0,
        ["23+ house rule"],
    )
    assert re.search(r"4-5\s+Sand in the eyes\s+0\s+33.33%", seen["text"])
    assert "When result is not “miss”, roll attacker’s weapon’s damage for damage." in seen["text"]
    assert HOSTILE in seen["text"]


def test_a_large_book_fits_a_phone_and_prints_across(cli):
    cli("book -r harp -o page.html")
    assert on_a_phone()["overflow"] == 0
    browse("--print-to-pdf=page.pdf", Path("page.html").absolute().as_uri())
    width, height = map(
        float, re.search(rb"/MediaBox \[0 0 ([\d.]+) ([\d.]+)\]", Path("page.pdf").read_bytes()).groups()
    )
    assert width > height


@pytest.mark.parametrize("game", GAMES)
def test_a_book_opens_with_the_rules_shows_whole_tables_and_keeps_steps_for_last(cli, game):
    cli(f"book -r {game} -o page.html")
    seen = on_a_phone(width=900)
    main, appendix = seen["text"].split("Appendix: how the program plays it")
    headings = [
        line
        for line in main.split("\n")
        if line in ("The rules", "Tables", "Conditions", "Actions", "Roster")
    ]
    assert (headings, seen["scrolling"], seen["deadLinks"]) == (
        ["The rules", "Tables", "Conditions", "Actions", "Roster"],
        0,
        0,
    )
    assert ("Work out" in main, "Work out" in appendix) == (False, True)


def test_a_house_rule_rewords_a_numbered_rule_and_it_stays_text(cli):
    write_rules("rules: {Blows: {1: Roll a die., 2: Add it up., 3: Fall down.}}", "base")
    write_rules(f"extends: base.yaml\nrules: {{Blows: {{2: '`{HOSTILE}` twice.', 3: null}}}}")
    assert [rule["number"] for rule in cli("show -r rules.yaml --json").json["rules"]] == ["1", "2"]
    assert f"2. {HOSTILE} twice. (house rule)" in cli("show -r rules.yaml").out
    cli("book -r rules.yaml -o page.html")
    assert not re.search("<img|<script", Path("page.html").read_text(encoding="utf-8"))


def test_a_chart_has_bars_to_scale_and_labelled_axes(cli):
    cli("odds --dice 2d4 --html page.html")
    seen = on_a_phone()
    assert [height / seen["bars"][0] for height in seen["bars"]] == pytest.approx(
        [1, 2, 3, 4, 3, 2, 1], rel=0.02
    )
    assert {"value", "chance", "25%", "8"} <= set(seen["labels"])
    assert re.search(r"5\s+25.00%\s+62.50%", seen["text"])


def test_a_charts_text_is_escaped(cli):
    write_rules(
        f"constants: {{word: '{HOSTILE}'}}\nactions: {{act: {{steps: [{{let: {{x: word}}}}], outputs: [x]}}}}"
    )
    cli("odds -r rules.yaml act --html page.html")
    assert not re.search("<img|<script", Path("page.html").read_text(encoding="utf-8"))


@pytest.mark.parametrize("game", GAMES)
def test_every_game_makes_a_page_that_stands_alone(cli, game):
    cli(f"book -r {game}")
    assert not re.search(r'src=|href="(?!#)|url\(|@import', Path(f"{game}.html").read_text(encoding="utf-8"))
