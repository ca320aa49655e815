"""Making things on the page, with no YAML, at a desk and on a phone."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect
from support import edit, write
from workshop_driver import comes_to_hold, row_of

PHONE = 390
COPY = """() => {
    const clipboardData = new DataTransfer();
    document.activeElement.dispatchEvent(new ClipboardEvent('copy', {clipboardData, bubbles: true, cancelable: true}));
    return clipboardData.getData('text/plain');
}"""
# Anything in sight that sticks out to the right, other than inside what is meant to scroll.
CLIPPED = """() => [...document.querySelectorAll('.workshop *')]
    .filter(one => one.checkVisibility() && !one.closest('.ag-root, .scroll, .cm-editor, svg, .q-tabs'))
    .filter(one => one.getBoundingClientRect().right > innerWidth + 1).map(one => one.className)"""


@pytest.fixture
def game(workshop):
    def begin(width=1280):
        tab = workshop(width=width)
        tab.page.get_by_role("button", name="A d20 against a number").click()
        tab.dialog.wait_for()
        tab.fill("Its name", "Mud & blood")
        tab.press("Begin")
        expect(tab.state).to_have_text("Saved in mud-blood.yaml")
        return tab

    return begin


def open_card(tab, name):
    tab.open(name)
    expect(tab.main.get_by_role("heading", level=2)).to_have_text(name, ignore_case=True)


@pytest.mark.parametrize("width", [1280, PHONE])
def test_a_new_game_gets_a_modifier_a_table_and_a_condition(game, cli, width):
    tab = game(width)

    def make(thing):
        if width == PHONE:
            tab.click("Contents")
        tab.make(thing)

    make("Modifier")
    tab.fill("Name", "Finishing blow")
    tab.fill("It adds: fill in", "lots")
    tab.choose("It counts when", "the target’s hp is at most …")
    tab.fill("It counts when: fill in", "14")
    tab.press("Add it")
    expect(tab.dialog.locator(".mistaken")).to_contain_text("lots")
    tab.fill("It adds: fill in", "+3")
    tab.submit()
    expect(tab.cell("the target’s hp is at most 14")).to_be_visible()
    # The hero hit the bandit on a 9, and now does on a 6.
    expect(tab.odds).to_contain_text("It hits 75.00% of the time, against 60.00% before.")

    make("Table")
    tab.fill("Name", "Fumbles")
    tab.fill("Its rows, one to a line", "A wild swing\nA twisted ankle")
    tab.choose("It rolls itself when", "someone fumbles")
    tab.submit()
    expect(tab.cell("A twisted ankle")).to_be_visible()
    tab.page.locator('.ag-row[row-index="1"] .picked').click()
    tab.dialog.wait_for()
    tab.press("New condition")
    expect(tab.page.get_by_role("dialog")).to_have_count(2)
    tab.fill("Name", "Limping")
    tab.choose("It lasts", "the rest of the fight")
    tab.submit()
    expect(tab.dialog).to_contain_text("is limping")
    tab.submit("Save")
    comes_to_hold("mud-blood.yaml", "      4-6: {text: A twisted ankle, inflicts: limping}\n")
    cli("check --strict mud-blood.yaml")

    tab.go("Try")
    tab.main.get_by_role("checkbox", name="higher ground +1").click()
    tab.click("Pin its odds")
    tab.dialog.wait_for()
    tab.choose("The chances of", "the attacker ends up limping")
    tab.submit("Ask")
    expect(tab.odds).to_contain_text("The attacker ends up limping 2.50% of the time")
    for part in ("Rules", "Try", "Fights", "Changes", "YAML"):
        tab.go(part)
        expect(tab.page.get_by_role("tab", name=part)).to_have_attribute("aria-selected", "true")
        assert tab.page.evaluate(CLIPPED) == []
    assert tab.main.bounding_box()["width"] >= min(width, 700)


def test_a_card_keeps_its_mistake_through_a_restart_and_undo_takes_that_first(game, workshop):
    tab = game()
    open_card(tab, "hero")
    tab.fill("Name", "Aldo")
    comes_to_hold("mud-blood.yaml", "  aldo: {max_hp: 16")
    expect(tab.odds).to_contain_text("attacker aldo")
    tab.fill("Max hp", "-5")
    expect(tab.main.locator(".mistaken")).to_contain_text("at least 1")
    expect(tab.state).to_have_text("Not all is saved")
    tab.server.kill()
    tab.page.close()

    again = workshop("mud-blood.yaml")
    expect(again.main.get_by_label("Max hp", exact=True)).to_have_value("-5")
    again.click("Undo")
    expect(again.main.get_by_label("Max hp", exact=True)).to_have_value("16")
    again.click("Remove")
    expect(again.page.get_by_text("Aldo is in the fight, with heroes")).to_be_visible()


def test_a_spreadsheet_of_creatures_is_matched_and_weighed(game):
    tab = game()
    tab.upload("New", write("beasts.csv", "Monster;Life;AC\nGiant Rat;1d4;10\n"), "Creatures from a file")
    tab.dialog.wait_for()
    tab.press("Import")
    expect(tab.dialog).to_contain_text("Every creature needs max hp")
    tab.choose("Life", "max hp")
    tab.submit("Import")
    comes_to_hold("mud-blood.yaml", "  giant_rat: {max_hp: 1d4}\n")
    open_card(tab, "giant rat")
    tab.menu("Add to the fight", "With foes")
    tab.go("Fights")
    tab.page.locator(".q-chip", has_text="bandit").get_by_label("Remove").click()
    expect(tab.page.locator(".q-chip", has_text="bandit")).to_have_count(0)
    tab.choose("Question", "How many of these make a fair fight?")
    tab.click("Ask")
    expect(tab.page.get_by_label("The answer")).to_contain_text(
        re.compile(r"^\s*About \d × giant rat is an even fight")
    )


def test_the_best_tactics_are_adopted_and_a_side_is_renamed(game):
    tab = game()
    tab.go("Fights")
    for chip in ("goblin", "goblin ×2", "goblin ×3"):
        tab.pick("Add", "goblin")
        expect(tab.page.locator(".q-chip", has_text=chip)).to_be_visible()
    tab.main.get_by_label("Add", exact=True).first.click(force=True)
    tab.page.get_by_role("option", name="hero").click()
    expect(tab.page.locator(".q-chip", has_text="hero ×2")).to_be_visible()
    tab.choose("Question", "How should this side play?")
    tab.click("Ask")
    tab.click("Play this way")
    expect(tab.main).to_contain_text("Tactics of heroes: for target, the one with the")
    tab.menu("Heroes", "Rename")
    tab.answer("The party")
    expect(tab.main).to_contain_text("Tactics of the party: for target")


def test_a_step_is_added_as_a_patch_and_told_in_words(workshop, cli):
    tab = workshop("solar-blades")
    open_card(tab, "attack")
    tab.page.locator(".step > button").last.click()
    tab.click("Add a step after")
    tab.dialog.wait_for()
    tab.choose("The effect", "loses a turn")
    tab.submit("Save")
    expect(tab.page.locator(".step.own")).to_have_text("Target loses 1 turn.")
    assert len(Path("my-solar-blades.yaml").read_text().splitlines()) == 9
    cli("check --strict my-solar-blades.yaml")
    tab.go("Changes")
    expect(tab.main.locator(".handout")).to_contain_text("Target loses 1 turn.")
    expect(tab.main.locator(".handout")).not_to_contain_text("{")


def test_search_finds_a_row_and_a_block_is_copied_and_emptied(game):
    tab = game()
    tab.page.get_by_label("Search").fill("their feet")
    tab.page.locator(".contents .found").click()
    expect(row_of(tab.main, "Off their feet")).to_be_visible()
    tab.cell("1-4").click()
    tab.cell("Off their feet.").click(modifiers=["Shift"])
    assert tab.page.evaluate(COPY) == "1-4\tA deep cut.\n5-6\tOff their feet."
    tab.page.keyboard.press("Delete")
    expect(tab.cell("A deep cut.")).to_have_count(0)
    expect(tab.cell("Off their feet.")).to_have_count(0)
    assert "feet" not in Path("mud-blood.yaml").read_text()


def test_a_condition_that_sets_itself_off_is_not_passed_off_as_odds(game):
    tab = game()
    endless = "  bleeding: {while: true, triggers: {harmed: [{inflict: 1 damage, to: self}]}}\n"
    edit("mud-blood.yaml", "conditions:\n", f"conditions:\n{endless}")
    expect(tab.odds).to_contain_text("60.00% of tries never finish")


def test_a_column_that_nothing_reads_makes_no_difference_and_is_renamed_from_the_keyboard(game):
    tab = game()
    open_card(tab, "weapons")
    tab.menu("Columns", "Add a column")
    tab.dialog.wait_for()
    tab.fill("Name", "Weight")
    tab.submit()
    expect(tab.fight).to_contain_text("Your change makes no difference here.")
    tab.page.locator('.ag-row[row-index="0"] [col-id=c2]').click()
    tab.menu("Columns", "Rename this column")
    expect(tab.page.locator(".q-menu")).to_have_count(0)
    expect(tab.dialog.get_by_label("Name")).to_be_focused()
    tab.page.keyboard.press("Control+a")
    tab.page.keyboard.type("heft\n", delay=30)
    comes_to_hold("mud-blood.yaml", "heft: {type: int, default: 0}")
