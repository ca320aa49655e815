"""No edit in the workshop loses work, or changes what was not asked for."""

import re
import shutil
from pathlib import Path

import openpyxl
import pytest
from playwright.sync_api import expect
from support import FIXTURES, GAMES, edit, write, write_rules
from workshop_driver import comes_to_hold

import interpreter as rulewright
from interpreter.workbench.grid_views import grid_view

LIBREOFFICE = FIXTURES / "libreoffice"
LOOT = """
tables:
  loot:
    roll: 1d6
    columns: {item: text, weight: {type: number, default: 1}}
    rows:
      1-2: [rope, 11]
      3: [lamp, 12]
      4-5: [tent, 13]
      6: [gem, 14]
"""


def rows(file, table):
    return {row.name: row.value for row in rulewright.load(file).program.tables[table].rows}


def button(tab, name):
    return tab.page.get_by_role("button", name=name, exact=True).first


@pytest.fixture
def loot(workshop):
    write_rules(LOOT)
    return workshop("rules.yaml")


def test_pasted_ranges_replace_only_the_numbers_that_they_cover(workshop):
    tab, before = workshop("harp"), rows("harp", "impact")
    tab.open("impact")
    expect(tab.main.get_by_role("heading", level=2)).to_have_text("Impact")
    tab.paste("1-10", "".join(f"{low}–{low + 4}\t{low}\n" for low in range(1, 26, 5)))
    comes_to_hold("my-harp.yaml", "21")
    table = rulewright.load("my-harp.yaml").program.tables["impact"]
    base = rulewright.load("harp").program.tables["impact"]
    assert [table.rows[table.keys.find(total)].value["hits"] for total in (1, 10, 25)] == [1, 6, 21]
    assert all(
        table.rows[table.keys.find(n)].value == base.rows[base.keys.find(n)].value for n in range(26, 121)
    )
    assert rows("my-harp.yaml", "impact")["51-60"] == before["51-60"]


def test_pasted_names_go_to_their_own_rows(own):
    own.open("weapons")
    own.paste("knife", "axe\t1d8\t4\nSword\t1d10\t3\n")
    comes_to_hold("skirmish.yaml", "axe")
    found = {name: str(row["damage"]) for name, row in rows("skirmish.yaml", "weapons").items()}
    assert found == {"knife": "1d4", "sword": "1d10", "axe": "1d8"}


def test_what_libreoffice_copies_is_pasted_as_it_showed(loot):
    loot.paste("11", (LIBREOFFICE / "copied-column.txt").read_text())
    comes_to_hold("rules.yaml", "9]")
    assert [row["weight"] for row in rows("rules.yaml", "loot").values()] == [7, 1, 9, 14]
    loot.paste("1-2", (LIBREOFFICE / "copied.txt").read_text())
    comes_to_hold("rules.yaml", "two lines")
    assert [(key, *row.values()) for key, row in rows("rules.yaml", "loot").items()] == [
        ("1-2", '"Ow," he says', 1.5),
        ("3", "two lines", 1200),
        ("4", '"quoted"', 2),
        ("5", "tent", 9),
        ("6", "gem", 14),
    ]


def test_remove_needs_a_row_and_revert_something_to_go_back_to(workshop):
    tab = workshop("skirmish")
    expect(button(tab, "Remove")).to_be_disabled()
    tab.upload("New", write("omens.csv", "d2,Omen\n1,crows\n2,rain\n"), "Table from a file")
    tab.put("crows", "ravens")
    comes_to_hold("my-skirmish.yaml", "ravens")
    tab.cell("ravens").click()
    expect(button(tab, "Remove")).to_be_enabled()
    expect(button(tab, "Revert")).to_be_disabled()


def test_undo_in_the_editor_takes_back_only_typing(workshop):
    base = write_rules(LOOT, "base/ruleset").with_name("more.yaml")
    edit("base/ruleset.yaml", "tables:", "include: more.yaml\ntables:")
    write(base, "constants: {luck: 1}\n")
    tab = workshop("base")
    before = Path("base/ruleset.yaml").read_text()
    tab.go("YAML")
    for name, text in (("more.yaml", "luck"), ("ruleset.yaml", "rope")):
        tab.pick("File", name)
        expect(tab.editor).to_contain_text(text)
    tab.editor.click()
    tab.page.keyboard.press("Control+z")
    tab.type_at_the_end("# mine\n")
    comes_to_hold("base/ruleset.yaml", before + "# mine\n")
    edit("base/ruleset.yaml", "rope", "chain")
    expect(tab.editor).to_contain_text("chain")
    tab.page.keyboard.press("Control+z")
    tab.type_at_the_end("# again\n")
    comes_to_hold("base/ruleset.yaml", before.replace("rope", "chain") + "# again\n")


@pytest.mark.parametrize(
    ("choice", "line"), [("Keep mine", "[gem, 14]  # mine"), ("Keep theirs", "[ruby, 14]")]
)
def test_a_clash_in_the_editor_is_about_its_own_line(loot, choice, line):
    loot.go("YAML")
    loot.type_at_the_end("[")
    expect(loot.alert).to_contain_text("Not saved yet")
    edit("rules.yaml", "gem", "ruby")
    edit("rules.yaml", "rope", "chain")
    for _ in "\n[":
        loot.page.keyboard.press("Backspace")
    loot.page.keyboard.insert_text("  # mine\nabout: Mine\n")
    expect(loot.alert).to_contain_text(re.compile("ruby.*gem.*mine", re.DOTALL))
    loot.click(choice)
    expect(loot.state).to_contain_text("Saved in")
    assert line in (text := Path("rules.yaml").read_text()) and "chain" in text


def test_an_open_cell_keeps_to_its_row_and_meets_a_clash(own):
    own.open("weapons")
    own.cell("2-7").dblclick()
    edit("skirmish.yaml", "      knife:", "      club: [1d3, 2]\n      knife:")
    expect(own.page.get_by_title("It differs from the base")).to_be_visible()
    own.page.keyboard.press("Control+a")
    own.page.keyboard.insert_text("1d12")
    own.page.keyboard.press("Enter")
    comes_to_hold("skirmish.yaml", "club: [1d3, 2]\n      knife: [1d4, 1]\n      sword: [1d12, 3]")
    expect(own.cell("1d3")).to_be_visible()
    own.cell("1d4").dblclick()
    edit("skirmish.yaml", "[1d4, 1]", "[1d2, 1]")
    own.page.wait_for_timeout(1_000)  # for the page to learn of it while the cell is open
    own.page.keyboard.press("Control+a")
    own.page.keyboard.insert_text("1d20")
    own.page.keyboard.press("Enter")
    expect(own.alert).to_contain_text("changed to '1d2' elsewhere")
    own.click("Keep mine")
    comes_to_hold("skirmish.yaml", "[1d20, 1]")


def test_a_number_in_a_try_leads_to_its_own_cell_and_an_old_try_is_not_kept(workshop):
    tab = workshop("bhakashal")
    tab.go("Try")
    tab.pick("target", "wayar")
    tab.page.get_by_label("Dice, if you threw them").fill("1")
    tab.click("Roll")
    tab.click("8 ac")
    expect(tab.page.locator(".ag-cell-focus")).to_have_text("8")
    tab.page.keyboard.type("2")
    tab.page.keyboard.press("Enter")
    comes_to_hold("my-bhakashal.yaml", "wayar: {ac: 2}")
    tab.go("Try")
    expect(tab.page.locator(".stale .story")).to_be_visible()
    expect(button(tab, "Keep as an example")).to_be_disabled()


def test_sides_keep_their_tactics_their_names_and_their_file(workshop):
    tab = workshop("bhakashal")
    tab.go("Fights")
    tab.pick("Add", "guard")
    tab.page.locator(".q-chip", has_text="guard ×3").get_by_label("Remove").click()
    expect(tab.page.locator(".q-chip", has_text="guard ×2")).to_be_visible()
    tab.click("Add a side")
    tab.answer("House")
    expect(tab.dialog).to_contain_text("There is a 'house' already")
    tab.submit("Cancel")
    write("yard.yaml", "format: 1\n# mine\nsides: {a: [guard], b: [guard]}\n")
    tab.click("Save as an encounter")
    tab.dialog.wait_for()
    tab.fill("Name", "yard")
    tab.press("Save")
    tab.submit("Save anyway")
    comes_to_hold("yard.yaml", "option.level")
    assert all(text in Path("yard.yaml").read_text() for text in ("# mine", "unaware", "wayar", "count: 2"))


def test_aliases_follow_their_anchor_and_comments_stay(workshop):
    write_rules("constants: {a: 1}\ntables: {t: {rows: {x: 41, y: 42}}}", "base")
    write_rules(
        "extends: base.yaml\ntables:\n  t:\n    rows:\n      # why\n      x: 43  # was 41\n  u:\n    rows: {p: &n 51, q: *n}\n"
    )
    tab = workshop("rules.yaml")
    tab.put("43", "41")
    expect(tab.page.get_by_role("button", name="Undo")).to_be_enabled()
    tab.open("u")
    tab.put("51", "52")
    comes_to_hold("rules.yaml", "{p: &n 52, q: *n}")
    assert "43" not in (text := Path("rules.yaml").read_text()) and "# why" in text and "# was 41" in text


def test_a_workbook_gets_a_number_in_its_own_sheet(workshop):
    shutil.copy(LIBREOFFICE / "two-sheets.xlsx", "one.xlsx")
    write_rules("tables: {moods: {file: one.xlsx, columns: {bonus: number}}}")
    tab = workshop("rules.yaml")
    tab.put("1.5", "1.75")
    expect(tab.state).to_have_text("Saved in one.xlsx")
    book = openpyxl.load_workbook("one.xlsx")
    assert (book["moods"]["B2"].value, book["loot"]["C2"].value) == (1.75, 1.5)


def test_a_second_start_opens_the_house_rule_and_the_pins_of_the_first(workshop):
    tab = workshop("skirmish")
    tab.put("25+", "23+")
    comes_to_hold("my-skirmish.yaml", "23+")
    tab.go("Try")
    for _ in range(2):
        tab.click("Pin its odds")
        tab.dialog.wait_for()
        tab.submit("Ask")
    expect(tab.odds.get_by_role("article")).to_have_count(2)
    tab.server.kill()
    tab.page.close()
    again = workshop("skirmish")
    expect(again.page.get_by_role("tab", name="Try")).to_have_attribute("aria-selected", "true")
    again.go("Rules")
    again.put("23+", "22+")
    comes_to_hold("my-skirmish.yaml", "22+")
    expect(again.odds.get_by_role("article")).to_have_count(2)
    assert [file.name for file in Path().glob("*.yaml")] == ["my-skirmish.yaml"]


def test_undo_takes_the_waiting_text_first_and_then_a_burst_of_typing(loot):
    before = Path("rules.yaml").read_text()
    loot.go("YAML")
    for text in ("# one\n", "# two\n"):
        loot.type_at_the_end(text)
        comes_to_hold("rules.yaml", text)
    loot.type_at_the_end("oops: [")
    expect(loot.alert).to_contain_text("Not saved yet")
    loot.click("Undo")
    expect(loot.editor).not_to_contain_text("oops")
    assert Path("rules.yaml").read_text() == before + "# one\n# two\n"
    loot.click("Undo")
    expect(loot.editor).not_to_contain_text("# two")
    assert Path("rules.yaml").read_text() == before


def test_a_word_is_typed_over_a_choice_and_only_like_tables_are_offered(workshop):
    tab = workshop("harp")
    tab.open("weapons")
    tab.cell("slash").click()
    tab.page.keyboard.type("crush")
    tab.page.keyboard.press("Enter")
    comes_to_hold("my-harp.yaml", "crush")
    expect(tab.cell("crush")).to_have_class(re.compile("changed"))
    tab.cell("puncture").click()
    tab.page.keyboard.press("Enter")
    expect(tab.page.get_by_role("option")).to_have_count(9)


def test_a_question_is_asked_again_after_an_edit_and_its_menu_stays_open(workshop):
    tab = workshop("bhakashal")
    tab.go("Fights")
    expect(question := tab.main.get_by_label("Question", exact=True)).to_be_visible()
    question.click(force=True)
    expect(tab.fight).to_contain_text("2,000 fights")  # so the page has been redrawn many times
    tab.page.get_by_role("option", name="Which rows come up").click()
    tab.click("Ask")
    answer = tab.page.get_by_label("The answer")
    expect(answer).to_contain_text("So far")
    tab.go("Rules")
    tab.put("25+", "23+")
    tab.go("Fights")
    expect(answer).to_contain_text("2,000 fights", timeout=90_000)


def test_a_slow_pin_says_that_it_is_working_and_can_be_stopped(workshop):
    write_rules("actions: {act: {outputs: [n], steps: [{roll: {n: 1d2}}]}}")
    tab = workshop("rules.yaml")
    expect(tab.odds).to_contain_text("50.00%")
    slow = '{roll: {a: 1d900, b: 1d900}}, {let: {n: "sum([(a * b + k) % 7 for k in range(100)]) % 2"}}'
    edit("rules.yaml", "{roll: {n: 1d2}}", slow)
    tab.odds.get_by_role("button", name="Stop").click()
    expect(tab.odds.get_by_role("button", name="Try again")).to_be_visible()


@pytest.mark.parametrize("game", GAMES)
def test_every_kind_of_cell_opens_and_takes_an_edit(workshop, game):
    bench, kinds = rulewright.Workbench(game), {}
    for name in ("constants", "roster", *(f"tables.{table}" for table in bench.rules.program.tables)):
        view, grid = grid_view(bench, name), bench.grid(name)
        for at, column in enumerate(view.columns if view.rows else (), 1):
            if column.has_picker:
                continue
            kind = grid.columns[column.name].type
            kinds.setdefault(
                (grid.form, kind.kind, bool(column.options), kind.optional), (name, view, at, column)
            )
    tab = workshop(game)
    for name, view, at, column in kinds.values():
        tab.open(
            (name.partition(".")[2] or view.rows[0].id).replace("_", " "), section=name.partition(".")[0]
        )
        if name == "roster":
            tab.click("Everyone")
        title = {"constants": "Numbers", "roster": "Creatures"}.get(
            name, name.rpartition(".")[2].replace("_", " ")
        )
        expect(tab.main.get_by_role("heading", level=2)).to_have_text(title, ignore_case=True)
        cell = tab.cell_at(0, at)
        cell.dblclick()
        expect(tab.page.locator(".ag-cell-inline-editing")).to_be_visible()
        for _ in range(1 + bool(column.options)):
            tab.page.keyboard.press("Escape")
        expect(tab.page.locator(".ag-cell-inline-editing")).to_have_count(0)
        old = view.rows[0].texts.get(column.name) or view.rows[0].usual.get(column.name)
        others = [
            *(row.texts.get(column.name) for row in view.rows),
            *column.options,
            "3" if column.is_number else "x",
        ]
        new = next(text for text in others if text and text != old)
        cell.click()
        tab.page.keyboard.type(new[0])
        tab.page.keyboard.insert_text(new[1:])
        tab.page.keyboard.press("Enter")
        expect(cell).to_have_class(re.compile("changed|mistaken"))
        assert re.findall("[a-z0-9]", cell.inner_text().replace("’s", "")) == re.findall("[a-z0-9]", new)
        tab.click("Undo")
        expect(cell).not_to_have_class(re.compile("changed|mistaken"))
