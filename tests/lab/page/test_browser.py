"""A designer's visit to `teeter lab`, in real Chromium."""

import json
import re
import tomllib
from math import inf
from pathlib import Path

import numpy as np
from click.testing import CliRunner
from playwright.sync_api import expect

import teeter
from teeter.cli import main
from tests.lab.page.browser_helpers import (
    CONFIG,
    answered,
    burst,
    button,
    control,
    luau,
    recorded,
    save,
    type_in,
    wait_for_pixels,
)


def fall_rate(preset, **changes):
    [row] = teeter.sweep(preset, intensity=1, changes=changes)
    return f"{row.fall_rate:.1%}"


def printed(line):
    return CliRunner().invoke(main, line).stdout.strip()


def test_hit_tune_save_and_generate(page):
    # The page opens on the figures that the commands print.
    rate, verdict = page.locator(".rate"), page.locator(".verdict")
    expect(page).to_have_title("Teeter lab")
    expect(rate).to_have_text(fall_rate("Default"))
    expect(verdict).to_have_text(printed("simulate"))

    # A hit plays the reaction, and scrubbing stops it at a tick. None of that needs a scroll.
    for part in (button(page, "Hit"), button(page, "Play / pause"), control(page, "Time")):
        expect(part).to_be_in_viewport(ratio=1)
    seconds = page.locator("#seconds")
    expect(seconds).to_have_text("0.00 s")
    button(page, "Hit").click()
    expect(seconds).to_have_text(page.locator("svg text").last.text_content())
    control(page, "Time").fill("30")
    button(page, "A tick on").click()
    expect(seconds).to_have_text("0.52 s")

    # Dragging a slider changes the fall rate, to what a sweep of that value gives.
    control(page, "MisstepChance slider").hover()
    track = control(page, "MisstepChance slider").bounding_box()
    page.mouse.down()
    page.mouse.move(track["x"] + track["width"] * 0.8, track["y"] + 5, steps=10)
    page.mouse.up()
    answered(page)
    value = float(control(page, "MisstepChance").input_value())
    assert value > 0.7
    edited = fall_rate("Default", MisstepChance=value)
    expect(rate).to_have_text(edited)

    # Before and after, side by side, on a seed that falls and gets up.
    control(page, "Compare with").select_option("Default")
    expect(rate).to_have_text([edited, fall_rate("Default")])
    button(page, "Next fall").click()
    recorded(page)
    expect(verdict).to_have_text([re.compile("^Fell"), re.compile(".")])
    expect(control(page, "Balance over time")).to_contain_text("Ragdoll")

    # A knockdown has no odds, and needs no impact.
    control(page, "Impact").select_option(label="None")
    control(page, "It causes").select_option("A knockdown")
    expect(verdict).to_have_text([re.compile("^Knocked down")] * 2)
    expect(rate).to_have_count(0)

    type_in(page, "Save as", "Slippery")
    call = f'Teeter.RegisterPreset("Slippery", "Default", {{ MisstepChance = {value}, }})'
    assert luau(page) == call
    assert save(page) == {"Slippery": {"extends": "Default", "MisstepChance": value}}
    expect(control(page, "Preset")).to_have_value("Slippery")

    assert CONFIG.read_text().startswith("# Our tunings\n")
    [swept] = json.loads(printed("sweep --preset Slippery --intensity 1 --json"))
    assert f"{swept['fall_rate']:.1%}" == edited
    printed("generate")
    [tunings] = Path("luau_out").rglob("Defined.luau")
    assert re.search(rf"Slippery = {{\s*MisstepChance = {value}\b", tunings.read_text("utf-8"))


def test_what_is_typed_is_saved_exactly_or_refused(page):
    for group in ("Verdict", "Down and up"):  # opened from the keyboard
        page.get_by_text(group, exact=True).press("Enter")
    typed = {"AirFallTime": 2, "RagdollDuration": 15, "MaxDuration": 40, "LurchSpeed": 90}
    for key, number in typed.items():
        type_in(page, key, str(number))

    for wrong, delay in (("1.5", 120), ("35", 0), ("often", 0), ("0,5", 30)):
        type_in(page, "MisstepChance", wrong, delay)
        assert save(page) == {}
        expect(page.locator("#message")).to_contain_text("must be a number from 0 to 1")
        expect(control(page, "MisstepChance")).to_have_value(wrong)
        expect(control(page, "MisstepChance")).to_have_attribute("aria-invalid", "true")
    type_in(page, "MisstepChance", "0.355")
    control(page, "MaxDuration is infinite").check()
    control(page, "MaxDuration is infinite").uncheck()
    control(page, "RecoverBalance is infinite").check()
    assert save(page) == {"Default": typed | {"MisstepChance": 0.355, "RecoverBalance": inf}}

    # No result outlasts the values that it was for.
    recorded(page)
    expect(page.locator(".verdict")).to_have_count(1)
    for label, wrong, right in (("MaxDuration", "0.3", "6"), ("Seed", "1.5", "1")):
        type_in(page, label, wrong)
        button(page, "Hit").click()
        expect(page.locator("#results").get_by_role("alert")).to_contain_text(label)
        expect(page.locator(".verdict, .rate, svg")).to_have_count(0)
        type_in(page, label, right)


def test_double_clicks_act_once_and_a_name_stays_with_its_edits(page):
    type_in(page, "LurchSpeed", "20")
    button(page, "Discard edits").dblclick()
    expect(control(page, "LurchSpeed")).to_have_value("14")

    control(page, "Preset").select_option("Heavy")
    type_in(page, "LurchSpeed", "30")
    type_in(page, "Save as", "Wobbly ")
    control(page, "Preset").select_option("Light")
    type_in(page, "StartBalance", "0.9")
    control(page, "Preset").select_option("Heavy")
    button(page, "Save to teeter.toml").dblclick()
    expect(page.locator("#message")).to_contain_text('Saved "Wobbly"')
    wobbly = {"Wobbly": {"extends": "Heavy", "LurchSpeed": 30}}
    assert save(page) == wobbly
    expect(page.locator("#message")).to_contain_text('Saved "Wobbly"')
    assert luau(page) == 'Teeter.RegisterPreset("Wobbly", "Heavy", { LurchSpeed = 30, })'

    control(page, "Preset").select_option("Light")
    expect(control(page, "StartBalance")).to_have_value("0.9")
    for name, words in (("   ", "Type a name"), ("Wobbly ", "already named")):
        type_in(page, "Save as", name)
        assert save(page) == wobbly
        expect(page.locator("#message")).to_contain_text(words)
        assert words in luau(page)

    # A save says what else it changes, before and after.
    control(page, "Preset").select_option("Heavy")
    type_in(page, "StartBalance", "0.5")
    expect(page.locator("#warning")).to_contain_text('"Wobbly"')
    save(page)
    expect(page.locator("#message")).to_contain_text('also changed "Wobbly"')


def test_a_burst_of_input_within_one_frame_all_arrives_in_order(page):
    values = {"StartBalance": "0.11", "BalanceDrain": "0.22", "StutterChance": "0.33"}
    steps = [("open-preset", "Drunk"), *values.items(), ("save-as", "Quick")]
    recorded(page)
    is_busy = page.evaluate(
        """async (steps) => {
            const results = document.getElementById("results");
            const changed = new Promise((done) => {
                new MutationObserver(done).observe(results, { attributes: true });
            });
            for (const [id, value] of steps) {
                const control = document.getElementById(id);
                control.value = value;
                control.dispatchEvent(new Event("input", { bubbles: true }));
            }
            document.getElementById("save").click();
            await changed;
            return document.getElementById("busy").checkVisibility();
        }""",
        steps,
    )
    assert is_busy
    answered(page)
    numbers = {key: float(text) for key, text in values.items()}
    assert tomllib.loads(CONFIG.read_text())["presets"] == {"Quick": {"extends": "Drunk"} | numbers}
    for key, text in values.items():
        expect(control(page, key)).to_have_value(text)


def test_the_page_follows_the_file_and_keeps_its_edits(page):
    type_in(page, "MisstepChance", "0.9")
    CONFIG.write_text("[presets.Default\n")
    expect(page.locator("#warning")).to_contain_text("not valid TOML")
    button(page, "Save to teeter.toml").click()
    expect(page.locator("#message")).to_contain_text("Nothing was saved")

    CONFIG.write_text("[presets.Default]\nStartBalance = 0.95\n")
    expect(control(page, "StartBalance")).to_have_value("0.95")
    page.reload()
    expect(control(page, "MisstepChance")).to_have_value("0.9")
    recorded(page)
    shown = page.locator(".rate").inner_text()
    type_in(page, "Save as", "Variant")
    save(page)
    assert shown == fall_rate("Variant")


def test_the_rig_picker_changes_the_limbs_and_neither_the_odds_nor_the_verdict(page):
    limb, verdict = control(page, "Limb"), page.locator(".verdict")
    limb.select_option("LeftLowerLeg")
    control(page, "Rig").select_option("R6")
    recorded(page)
    names = ["Torso", "Head", "Left Arm", "Right Arm", "Left Leg", "Right Leg"]
    expect(limb.locator("option")).to_have_text(names)
    expect(limb).to_have_value("Left Leg")
    expect(verdict).to_have_text(printed("simulate --rig R6"))
    expect(page.locator(".rate")).to_have_text(fall_rate("Default"))

    limb.select_option("Right Arm")
    control(page, "Rig").select_option("R15")
    expect(limb).to_have_value("RightUpperArm")
    expect(limb.locator("option")).to_have_count(15)


def test_a_move_is_made_played_with_a_second_hit_and_saved(page):
    verdict = page.locator(".verdict")
    button(page, "The impact").click()
    control(page, "Reaction").select_option("Flinch")
    for key, text in {"StunSeconds": "0.5", "Distance": "3", "HitStopSeconds": "0.1"}.items():
        type_in(page, key, text)
    expect(verdict).to_have_text("Free to act after 0.60 s and 3.0 studs.")
    expect(page.locator("#odds")).to_contain_text("the same every time")
    expect(control(page, "Balance over time")).to_contain_text("Stunned")
    button(page, "Next fall").click()
    expect(page.locator("#trouble")).to_contain_text("ends in a fall")

    # The hit goes on with the new name, and the impact that it came from is as it was.
    type_in(page, "Save as", "Jab")
    assert luau(page).startswith('Teeter.RegisterImpact("Jab", "Melee", { Reaction = "Flinch",')
    assert save(page) == {}
    jab = {"Reaction": "Flinch", "StunSeconds": 0.5, "Distance": 3, "HitStopSeconds": 0.1}
    assert tomllib.loads(CONFIG.read_text()) == {"impacts": {"Jab": {"extends": "Melee"} | jab}}
    expect(control(page, "Impact")).to_have_value("Jab")

    expect(control(page, "After")).to_be_hidden()
    control(page, "Second hit").select_option("Jab")
    control(page, "Rig").select_option("R6")
    expect(verdict).to_have_text(printed("simulate --impact Jab --second-hit 0.3"))
    expect(verdict).to_contain_text("a true combo")
    type_in(page, "After", "-1")
    expect(page.locator("#results").get_by_role("alert")).to_contain_text("from 0 to 20 s")
    type_in(page, "After", "1")
    expect(verdict).to_contain_text("It could act for 0.40 s")


def test_a_burst_across_presets_and_impacts_loses_no_edit(page):
    steps = [("LurchSpeed", "20"), ("impact-tab", None), ("Reaction", "Launch"), ("Height", "4")]
    steps += [("second", "Bullet"), ("open-impact", "Bullet")]
    steps += [("Height", "up"), ("after", "0"), ("save", None)]
    steps += [("impact", ""), ("open-impact", "Melee"), ("save-as", "Toss"), ("save", None)]
    burst(page, [*steps, ("save", None), ("StartBalance", "0.7")])
    toss = {"extends": "Melee", "Reaction": "Launch", "Height": 4}
    assert tomllib.loads(CONFIG.read_text()) == {"impacts": {"Toss": toss}}
    expect(page.locator("#results").get_by_role("alert")).to_contain_text('"Bullet": Height must')

    page.reload()
    control(page, "Editing").select_option("Bullet")
    expect(control(page, "Height")).to_have_value("up")
    button(page, "Discard edits").dblclick()
    expect(page.locator(".verdict")).to_contain_text("from 4.0 studs up")
    button(page, "● The preset").click()
    assert save(page) == {"Default": {"LurchSpeed": 20, "StartBalance": 0.7}}


def test_the_scene_picker_keeps_up_with_quick_changes(page):
    scenes = [("scene", name) for name in ("stairs", "wall", "stairs-rail", "flat", "hurdle")]
    burst(page, [*scenes[:2], ("LurchSpeed", "20"), *scenes[2:], ("seed", "3")])
    [row] = teeter.sweep(
        "Default", intensity=1, seeds=400, scene="hurdle", changes={"LurchSpeed": 20}
    )
    expect(page.locator(".rate")).to_have_text(f"{row.fall_rate:.1%}")
    expect(page.locator("#odds")).to_contain_text("400 seeds")
    assert save(page) == {"Default": {"LurchSpeed": 20}}
    expect(page.locator(".verdict")).to_have_text(printed("simulate --scene hurdle --seed 3"))


def test_the_view_marks_the_hit_and_loads_nothing_from_outside(address, tab):
    requests = []
    tab.on("request", lambda request: requests.append(request.url))
    tab.on("websocket", lambda socket: requests.append(socket.url.replace("ws:", "http:")))
    tab.goto(address)
    for label, choice in (("Impact", "Shotgun"), ("Limb", "LeftUpperLeg"), ("From", "In front")):
        control(tab, label).select_option(choice)
    recorded(tab)
    control(tab, "Time").fill("0")

    # Turned to show its left side, the character faces left, so the arrow comes from there.
    def has_arrow_at_leg(red, green, blue):
        rows, columns = np.nonzero((red > 200) & (red - green > 70) & (blue - green > 40))
        height, width = red.shape
        return len(rows) > 200 and columns.mean() < width / 2 and rows.mean() > height / 2

    _, height, width = wait_for_pixels(tab, has_arrow_at_leg, "an arrow at the leg").shape
    view = tab.locator("iframe")
    expect(view.content_frame.locator("[data-floating-window]")).to_be_hidden()
    view.click(position={"x": width / 2, "y": height * 0.34})
    expect(control(tab, "Limb")).to_have_value("Head")
    assert all(url.startswith((address, "blob:", "data:")) for url in requests), requests
