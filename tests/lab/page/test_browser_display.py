"""The lab page's 3D view, plot and layout, in Chromium."""

from itertools import combinations
from urllib.parse import urlsplit

import numpy as np
from playwright.sync_api import expect

from tests.lab.page.browser_helpers import (
    CONFIG,
    burst,
    button,
    control,
    recorded,
    run_lab,
    type_in,
    wait_for_pixels,
)

SMALL_WINDOW = {"width": 960, "height": 900}


def find_shirt_rows(red, green, blue):
    """Return the height, from 0 at the top to 1, of each pixel of the character's green shirt."""
    return np.nonzero(green > np.maximum(red, blue) + 25)[0] / len(red)


def is_standing(*channels):
    rows = find_shirt_rows(*channels)
    return len(rows) > 100 and rows.mean() < 0.47


def is_lying(*channels):
    rows = find_shirt_rows(*channels)
    return len(rows) > 100 and rows.mean() > 0.53


def has_event_label(red, green, blue):
    """Labels have a white background, and nothing else in the top quarter of the view is white."""
    return (np.minimum.reduce([red, green, blue])[: len(red) // 4] > 245).sum() > 100


def has_rail(red, green, blue):
    return ((red > 110) & (red < 170) & (red - green > 35) & (green - blue > 25)).sum() > 300


def test_view_shows_the_new_reaction_after_a_restart_without_a_click(config_file, tab):
    tab.set_viewport_size(SMALL_WINDOW)
    with run_lab() as address:
        tab.goto(address)
        control(tab, "Impact").select_option(label="None")  # an impact tints the struck shirt
        wait_for_pixels(tab, is_standing, "a standing character")
    expect(tab.locator("#stopped")).to_be_visible()

    with run_lab(urlsplit(address).port):
        expect(tab.locator("#stopped")).to_be_hidden()
        control(tab, "It causes").select_option("A knockdown")
        recorded(tab)
        button(tab, "Hit").click()
        control(tab, "Time").fill("120")
        wait_for_pixels(tab, is_lying, "a lying character")


def test_cut_time_down_has_a_note(page):
    page.get_by_text("Down and up", exact=True).click()
    control(page, "It causes").select_option("A knockdown")
    for duration, expected in (("0", "until Recover"), ("30", "for 30 s")):
        type_in(page, "RagdollDuration", duration)
        expect(page.locator(".cut")).to_contain_text(f"stays down {expected}. The clip is cut")
    type_in(page, "RagdollDuration", "1")
    recorded(page)
    expect(page.locator(".verdict")).to_have_count(1)
    expect(page.locator(".cut")).to_have_count(0)


def test_second_hit_rail_grab_and_tumble_are_marked_in_view_and_plot(address, tab):
    tab.set_viewport_size(SMALL_WINDOW)
    tab.goto(address)
    control(tab, "Second hit").select_option("Melee")
    expect(tab.locator(".marker")).to_have_text(["Second hit"])
    recorded(tab)

    def show_tick(tick, is_labelled):
        control(tab, "Time").fill(str(tick))
        wait_for_pixels(
            tab,
            lambda *rgb: len(find_shirt_rows(*rgb)) > 50 and has_event_label(*rgb) == is_labelled,
            f"a label: {is_labelled}, at tick {tick}",
        )

    show_tick(17, is_labelled=False)
    show_tick(18, is_labelled=True)  # 0.3 s
    marker_x, playhead_x = (
        tab.locator(selector).get_attribute("d").split()[0]
        for selector in (".marker path", ".playhead")
    )
    assert marker_x == playhead_x

    control(tab, "Second hit").select_option(label="None")
    control(tab, "Scene").select_option("stairs-rail")
    control(tab, "Intensity").fill("1.5")
    expect(tab.locator(".marker")).to_have_text(["Rail grab", "Tumble"])
    recorded(tab)
    show_tick(50, is_labelled=True)
    show_tick(1, is_labelled=False)
    show_tick(125, is_labelled=True)
    wait_for_pixels(tab, has_rail, "the rail")


def overlaps(a, b):
    return all(
        min(a[start] + a[size], b[start] + b[size]) - max(a[start], b[start]) > 1
        for start, size in (("x", "width"), ("y", "height"))
    )


def test_everything_fits_a_small_window_with_long_names(page):
    names = ["A long preset name that takes up all of the sixty-four letters", "W" * 64]
    CONFIG.write_text(
        f'[presets."{names[0]}"]\nRagdollDuration = 0\n[presets.{names[1]}]\nRagdollDuration = 0.1'
    )
    expect(control(page, "Compare with")).to_contain_text(names[1])
    steps = {"open-preset": names[0], "rival": names[1], "intensity": "3", "second": "Melee"}
    burst(page, list(steps.items()))
    recorded(page)
    control(page, "Time").fill("30")
    expect(page.locator("#seconds")).to_have_text("0.50 s")
    expect(page.locator(".caption b")).to_have_text(names)
    for width in (960, 1100):  # two columns, and the narrowest window with three
        page.set_viewport_size({"width": width, "height": 900})
        page.screenshot(path=f"page-{width}.png")  # for manual inspection
        assert_layout_fits(page, width, 900)


def assert_layout_fits(page, width, height):
    selector = "iframe, .caption, .card, .verdict, .cut, svg, main small, button, select, input"
    boxes = (
        page.locator(selector)
        .filter(visible=True)
        .evaluate_all(
            "(all) => all.map((e) => ({ ...e.getBoundingClientRect().toJSON(), id: e.id }))"
        )
    )
    assert len(boxes) > 50
    assert [box for box in boxes if box["right"] > width or box["bottom"] > height] == []
    assert [pair for pair in combinations(boxes, 2) if overlaps(*pair)] == []
    containers = page.locator("html, aside, #fields, main, .caption, .card, .buttons button")
    overflowing = containers.evaluate_all(
        """(all) => all
            .filter((e) => e.scrollWidth > e.clientWidth || e.scrollHeight > e.clientHeight)
            .map((e) => e.id || e.className || e.textContent)"""
    )
    assert overflowing == []
    frame = page.locator("iframe").bounding_box()
    assert frame["width"] > 0.9 * frame["height"] > 200  # wide enough for both floors
