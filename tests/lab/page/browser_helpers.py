"""Starts `teeter lab`, and operates its page through Playwright."""

import io
import re
import subprocess
import sys
import time
import tomllib
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from PIL import Image
from playwright.sync_api import expect

import teeter

CONFIG = Path("teeter.toml")
TIMEOUT_MS = 180_000  # WebGL runs in software here, perhaps on a busy machine

# Closing its input presses Ctrl-C, which no one signal does on every system.
LAB = f"""
import _thread, sys, threading
sys.path.insert(0, {str(Path(teeter.__file__).parents[1])!r})
from teeter.cli import main
from teeter.lab import page
threading.Thread(target=lambda: (sys.stdin.read(), _thread.interrupt_main()), daemon=True).start()
main(["lab", "--port", sys.argv[1]])
"""


@contextmanager
def run_lab(port=0):
    """Yield a lab's address. The lab must still be running at the end, with nothing on stderr."""
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", LAB, str(port)], text=True, **pipes) as lab:
        try:
            yield re.search(r"http://127\.0\.0\.1:\d+", lab.stdout.readline())[0]
            assert lab.communicate(timeout=TIMEOUT_MS / 1000) == ("Stopped.\n", "")
            assert lab.returncode == 0
        finally:
            lab.kill()


def wait_for_pixels(page, predicate, description):
    """Return the first screenshot of the 3D view whose red, green and blue satisfy `predicate`."""
    deadline = time.monotonic() + TIMEOUT_MS / 1000
    while True:
        image = Image.open(io.BytesIO(page.locator("iframe").screenshot())).convert("RGB")
        channels = np.array(image, int).transpose(2, 0, 1)
        if predicate(*channels):
            return channels
        if time.monotonic() > deadline:
            path = Path("view.png").resolve()
            image.save(path)
            raise AssertionError(f"timed out waiting for {description}; see {path}")


def control(page, label):
    return page.get_by_label(label, exact=True)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def type_in(page, label, text, delay=0):
    """Replace what a box holds, key by key."""
    control(page, label).select_text()
    control(page, label).press_sequentially(text, delay=delay)


def answered(page):
    """Wait until the lab has answered all the input so far."""
    expect(page.locator("body")).to_have_attribute("aria-busy", "false")


def recorded(page):
    answered(page)
    expect(page.locator("#results")).to_have_attribute("aria-busy", "false")


def save(page):
    """Press Save, and return the presets that the file then holds."""
    button(page, "Save to teeter.toml").click()
    answered(page)
    return tomllib.loads(CONFIG.read_text()).get("presets", {})


def luau(page):
    button(page, "Show Luau").click()
    answered(page)
    text = " ".join(page.locator("#luau :is(pre, .problem)").inner_text().split())
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_be_hidden()
    return text


def burst(page, steps):
    """Sets or clicks each element, all within one frame."""
    page.evaluate(
        """(steps) => {
            for (const [id, value] of steps) {
                const control = document.getElementById(id);
                if (value === null) { control.click(); continue; }
                control.value = value;
                control.dispatchEvent(new Event("input", { bubbles: true }));
            }
        }""",
        steps,
    )
    answered(page)
