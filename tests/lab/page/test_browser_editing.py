"""Editing and saving on the lab page, in Chromium."""

import tomllib

from playwright.sync_api import expect

from tests.lab.page.browser_helpers import CONFIG, answered, button, control, save, type_in


def read_impacts():
    return tomllib.loads(CONFIG.read_text())["impacts"]


def test_choosing_none_removes_a_saved_reaction(page):
    button(page, "The impact").click()
    control(page, "Reaction").select_option("Flinch")
    type_in(page, "Save as", "Jab")
    save(page)
    assert read_impacts() == {"Jab": {"extends": "Melee", "Reaction": "Flinch"}}
    control(page, "Reaction").select_option(label="None")
    save(page)
    assert read_impacts() == {"Jab": {"extends": "Melee"}}
    expect(control(page, "Reaction")).to_have_value("")


def test_picking_a_hit_keeps_the_edited_impact_open(page):
    button(page, "The impact").click()
    control(page, "Second hit").select_option("Arrow")
    type_in(page, "Height", "4")
    type_in(page, "Save as", "Toss")
    control(page, "Second hit").select_option("Bullet")
    control(page, "Impact").select_option("Shotgun")
    save(page)
    assert read_impacts() == {"Toss": {"extends": "Melee", "Height": 4}}

    control(page, "Impact").select_option("Arrow")  # with nothing unsaved, the editor follows
    expect(control(page, "Editing")).to_have_value("Arrow")


def test_enter_in_save_as_saves(page):
    type_in(page, "Save as", "Icy")
    control(page, "Save as").press("Enter")
    answered(page)
    assert tomllib.loads(CONFIG.read_text()) == {"presets": {"Icy": {"extends": "Default"}}}


def test_correcting_a_broken_file_clears_the_error(page):
    type_in(page, "LurchSpeed", "20")
    CONFIG.write_text("[presets.Default\n")
    button(page, "Save to teeter.toml").click()
    expect(page.locator("#message")).to_contain_text("not valid TOML")
    CONFIG.write_text("[presets.Default]\n")
    expect(page.locator("#message")).to_be_empty()
    expect(page.locator("#warning")).to_be_empty()
    assert save(page) == {"Default": {"LurchSpeed": 20}}


def test_min_duration_over_max_duration_turns_both_boxes_red(page):
    page.get_by_text("Verdict", exact=True).click()
    type_in(page, "MinDuration", "9")
    for key in ("MinDuration", "MaxDuration"):
        expect(control(page, key)).to_have_css("border-color", "rgb(163, 38, 27)")
    expect(page.locator("#MinDuration-error")).to_contain_text("not be above MaxDuration")
    type_in(page, "MaxDuration", "10")
    expect(page.locator("[aria-invalid=true]")).to_have_count(0)
