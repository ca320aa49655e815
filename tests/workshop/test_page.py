"""The workshop in a real browser: what a user sees, and the file that results."""

import re
from pathlib import Path

from playwright.sync_api import expect
from support import ROOT, copy_skirmish, edit, write, write_rules
from workshop_driver import comes_to_hold, row_of

import interpreter as rulewright

HOSTILE = "<img src=x onerror=alert(1)></title></script>${alert(2)}"


def test_an_edit_moves_the_odds_and_the_fight_and_leaves_a_clean_house_rule(workshop, cli):
    tab = workshop("bhakashal")
    # Roluk has 15 against Wayar's armor, so 25 takes a 10, and 23 an 8.
    expect(row_of(tab.odds, "critical")).to_contain_text("55.00%")
    tab.put("25+", "23+")
    expect(row_of(tab.odds, "critical")).to_contain_text(re.compile(r"55\.00%\s*65\.00%"))
    expect(tab.cell("20-22")).to_be_visible()
    expect(tab.page.get_by_text("The game itself is never changed")).to_be_visible()
    expect(tab.fight).to_contain_text(re.compile("Under your rules, .* points"))
    manual = (ROOT / "docs/house-rule.md").read_text(encoding="utf-8")
    assert f"# my-bhakashal.yaml\n{Path('my-bhakashal.yaml').read_text()}```" in manual
    cli("check --strict my-bhakashal.yaml")

    tab.go("Changes")
    expect(row_of(tab.main, "23+")).to_contain_text(
        re.compile(r"hit at 20-24 and critical at 25\+\s*critical")
    )
    expect(tab.main).to_contain_text("now come out otherwise")
    assert "Bhakashal" in tab.download(lambda: tab.click("The book")).read_text(encoding="utf-8")
    assert "23+: critical" in tab.download(lambda: tab.click("One file to share")).read_text()
    tab.click("Undo")
    expect(row_of(tab.odds, "critical")).not_to_contain_text("65.00%")
    assert "23+" not in Path("my-bhakashal.yaml").read_text()
    tab.page.keyboard.press("Control+y")
    comes_to_hold("my-bhakashal.yaml", "23+: critical")

    next_day = workshop("bhakashal")
    next_day.go("Rules")
    next_day.cell("23+").click()
    next_day.page.keyboard.type("22+")
    next_day.open("weapons")  # with no Enter
    comes_to_hold("my-bhakashal.yaml", "22+: critical")


def test_rows_are_pasted_added_removed_and_reverted(own):
    before = Path("skirmish.yaml").read_text()
    own.open("weapons")
    own.paste("sword", "sword\t1d8\t3\r\naxe\t1d10\t5\r\n")
    comes_to_hold("skirmish.yaml", "      knife: [1d4, 1]\n      sword: [1d8, 3]\n      axe: [1d10, 5]\n")
    own.cell("axe").click()
    own.click("Remove")
    expect(own.cell("axe")).to_have_count(0)
    own.cell("1d8").click()
    own.click("Revert")
    comes_to_hold("skirmish.yaml", before)

    own.open("criticals")
    expect(row_of(own.main, "A deep cut")).to_contain_text("50.00%")
    own.click("Roll")
    expect(own.page.get_by_text(re.compile(r"^[1-6]: (A deep cut|Sand in|A wound)"))).to_be_visible()
    own.click("Add row")
    own.dialog.wait_for()
    own.fill("Its numbers", "3")
    own.fill("Text", "A nick")
    own.submit()
    comes_to_hold("skirmish.yaml", "      1-2: {text: A deep cut, extra: 2}\n      3: {text: A nick}")
    own.open("thug")
    own.click("Everyone")
    own.cell("knife").dblclick()
    own.main.get_by_role("combobox").click()
    expect(own.page.get_by_role("option")).to_have_text(["knife", "sword"])
    own.page.get_by_role("option", name="sword").click()
    comes_to_hold("skirmish.yaml", "thug: {max_hp: 9, skill: 7, weapon: sword}")


def test_a_bad_cell_is_told_and_outlives_a_reload_and_a_killed_server(own, workshop):
    before = Path("skirmish.yaml").read_text()
    own.open("weapons")
    own.put("1d4", "1d")
    expect(own.alert).to_contain_text("1d")
    expect(own.cell("1d")).to_have_class(re.compile("mistaken"))
    own.page.reload()
    expect(own.cell("1d")).to_have_class(re.compile("mistaken"))
    own.server.kill()
    assert Path("skirmish.yaml").read_text() == before
    again = workshop("skirmish.yaml")
    again.put("1d", "1d6")
    comes_to_hold("skirmish.yaml", before.replace("knife: [1d4", "knife: [1d6"))
    expect(again.state).to_have_text("Saved in skirmish.yaml")


def test_a_second_tab_and_another_editor_are_followed_and_never_written_over(own, workshop):
    other = workshop(server=own.server)
    own.put("25+", "24+")
    expect(other.cell("24+")).to_be_visible()
    edit("skirmish.yaml", "skill: 9", "skill: 10")
    expect(row_of(own.odds, "critical")).to_contain_text(re.compile(r"25\.00%\s*35\.00%"))

    other.go("YAML")
    other.type_at_the_end("oops: [\n")
    expect(other.alert).to_contain_text("Not saved yet")
    edit("skirmish.yaml", "skill: 2}", "skill: 3}")
    for _ in "\noops: [\n":
        other.page.keyboard.press("Backspace")
    other.page.keyboard.insert_text("  # mine\n")
    expect(other.alert).to_contain_text("changed elsewhere")
    assert "skill: 3}" in Path("skirmish.yaml").read_text()
    other.page.reload()
    other.click("Keep mine")
    comes_to_hold("skirmish.yaml", "skill: 2}  # mine\n")
    other.click("Undo")
    comes_to_hold("skirmish.yaml", "skill: 3}")


def test_an_edit_waits_for_a_read_only_file(own):
    Path("skirmish.yaml").chmod(0o444)
    own.put("25+", "24+")
    expect(own.alert).to_contain_text("read-only")
    Path("skirmish.yaml").chmod(0o644)
    own.click("Try again")
    comes_to_hold("skirmish.yaml", "24+: critical")


def test_a_broken_file_opens_at_its_mistake_and_is_mended_there(workshop):
    write_rules("tables:\n  omens:\n    rows: {1: crows, 2: rain}\nconstnts: {}")
    tab = workshop("rules.yaml")
    expect(tab.editor).to_contain_text("constants")  # in the note at its line
    tab.type_at_the_end("")
    tab.page.keyboard.press("Shift+Home")
    tab.page.keyboard.insert_text("constants: {luck: 1}")
    comes_to_hold("rules.yaml", "constants: {luck: 1}")
    tab.open("omens")
    expect(tab.cell("crows")).to_be_visible()


def test_a_try_is_explained_and_leads_to_its_sources_and_is_kept(workshop):
    tab = workshop("bhakashal")
    tab.go("Try")
    tab.page.get_by_label("Dice, if you threw them").fill("15")
    tab.click("Roll")
    tab.click("cleave")
    expect(tab.main).to_contain_text("Wayar: hp 28")
    tab.click("Keep as an example")
    tab.answer("a cleave")
    comes_to_hold("my-bhakashal.yaml", "name: a cleave")
    assert [one.passed for one in rulewright.load("my-bhakashal.yaml").test()] == [True]
    tab.click("attack roll table, 25+")
    expect(tab.page.locator(".ag-row-focus")).to_contain_text(["25+"])


def test_sides_are_picked_asked_about_and_saved(own, cli):
    own.go("Fights")
    own.pick("Add", "veteran")
    expect(own.page.locator(".q-chip", has_text="veteran")).to_have_count(2)
    own.click("Save as an encounter")
    own.dialog.wait_for()
    own.fill("Name", "Back alley")
    own.submit("Save")
    comes_to_hold("back-alley.yaml", "veteran")
    cli("simulate back-alley.yaml -n 5")
    for question, shown in {
        "Which rows come up": "criticals: 4-5",
        "Who wins": "of fights, in about",
        "Which option of": "fights in all",
        "What if this number": "1,000 fights each",
        "Will they last": "both fights on",
        "Which of these weapons": "Wins for watch",
        "Which numbers matter": "Not read in these fights: rear_bonus",
        "What happens in one fight": "Round 1",
    }.items():
        own.pick("Question", question)
        own.click("Ask")
        expect(own.page.get_by_label("The answer")).to_contain_text(shown)
    own.pick("Question", "exact chances")
    own.click("Ask")
    own.click("Sample it instead")
    expect(own.page.get_by_label("The answer")).to_contain_text("Wins")


def test_a_question_that_is_too_big_offers_a_sample_while_the_page_stays_alive(workshop):
    write_rules("""
        constants: {bonus: 17}
        actions:
          wide: {steps: [{roll: {a: 1d1000, b: 1d1000, c: 1d1000}}], outputs: [a, b, c]}
    """)
    tab = workshop("rules.yaml")
    tab.go("Try")
    tab.click("Pin its odds")
    tab.dialog.wait_for()
    tab.choose("The chances of", "everything that the action gives")
    tab.submit("Ask")
    tab.open("bonus")
    tab.put("17", "18")
    comes_to_hold("rules.yaml", "bonus: 18")
    tab.click("Sample 20,000 tries")
    expect(tab.odds).to_contain_text("20,000")


def test_a_table_of_10000_rows_is_imported_edited_and_exported(workshop):
    write("in/loot.csv", "d10000,Find\n" + "".join(f"{n},Thing {n}\n" for n in range(1, 10_001)))
    tab = workshop()
    tab.upload("Choose a file", "in/loot.csv")
    expect(tab.cell("Thing 3")).to_be_visible()
    before = Path("loot.yaml").read_text()
    tab.put("Thing 3", "A lamp")
    comes_to_hold("loot.yaml", before.replace("Thing 3\n", "A lamp\n"))
    exported = tab.download(lambda: tab.menu("More", "Export as CSV")).read_text(encoding="utf-8-sig")
    assert exported.splitlines()[3] == "3,A lamp"


def test_a_folder_of_files_and_a_spreadsheet_are_saved_where_they_are(workshop):
    write("game/ruleset.yaml", "format: 1\nname: game\ninclude: [parts/tables.yaml]\n")
    write("game/parts/tables.yaml", "constants:\n  luck: 17  # by trial\n")
    write("game/mine.yaml", "format: 1\nname: mine\nextends: harp\ntables:\n  slash: {file: slash.csv}\n")
    Path("game/slash.csv").write_bytes(rulewright.export_table(rulewright.load("harp"), "slash").data)
    before = Path("game/slash.csv").read_bytes().decode()
    tab = workshop()
    tab.page.get_by_role("button", name="game/ruleset.yaml").click()
    tab.put("17", "3")
    comes_to_hold("game/parts/tables.yaml", "constants:\n  luck: 3  # by trial\n")

    tab = workshop("game/mine.yaml", width=800)
    hits = re.search(r"\n61 to 70,(\d+),", before)[1]
    tab.page.locator('.ag-row:has([col-id="c0"]:text-is("61-70")) [col-id="c0"]').click()
    for key in ("ArrowRight", "7", "7", "Enter"):
        tab.page.keyboard.press(key, delay=50)
    comes_to_hold("game/slash.csv", before.replace(f"61 to 70,{hits},", "61 to 70,77,"))
    assert tab.page.evaluate("document.documentElement.scrollWidth") == 800


def test_a_strangers_text_stays_text(workshop):
    copy_skirmish()
    edit("skirmish.yaml", "title: Skirmish", f"title: '{HOSTILE}'")
    edit("skirmish.yaml", "about: One blow with the weapon in hand.", f"about: '{HOSTILE}'")
    edit("skirmish.yaml", "15-19: graze", f"15-18: graze\n      19: '{HOSTILE}'")
    edit("skirmish.yaml", "  outcome:\n", f"  outcome:\n    about: '{HOSTILE}'\n")
    edit("skirmish.yaml", "      knife: [1d4, 1]", f"      knife: [1d4, 1]\n      '{HOSTILE}': [1d4, 1]")
    edit("skirmish.yaml", "default: false}", f"default: false, about: '{HOSTILE}'}}")
    edit("ambush.yaml", "  watch:", f"  '{HOSTILE}':")
    tab = workshop("skirmish.yaml")
    for place in (tab.cell(HOSTILE), tab.odds, tab.fight, tab.page.locator("header")):
        expect(place).to_contain_text("<img src", ignore_case=True)
    tab.put(HOSTILE, "hit")
    tab.odds.hover()
    tab.page.locator(".ag-cell.changed").hover()
    expect(tab.page.locator(".ag-tooltip")).to_have_text(f"Was {HOSTILE}")
    tab.click("Undo")
    expect(tab.cell(HOSTILE)).to_be_visible()
    tab.go("Try")
    tab.main.get_by_role("checkbox", name="rear").hover()
    expect(tab.page.get_by_role("tooltip").last).to_have_text(HOSTILE)
    tab.page.get_by_label("Dice, if you threw them").fill("10 1")
    tab.click("Roll")
    expect(tab.main.get_by_role("button", name="<img")).to_be_visible()
    for part in ("YAML", "Fights", "Changes"):
        tab.go(part)
    tab.open("weapons")
    expect(tab.cell(HOSTILE)).to_be_visible()
    assert tab.page.title().startswith(HOSTILE)
    expect(tab.page.locator("img[src=x]")).to_have_count(0)
    tab.page.get_by_role("link", name="Rulewright").click()
    expect(tab.main).to_contain_text(HOSTILE)
