"""A real `gridsim edit` on loopback, and Chromium using the editor as a person would."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path

import pytest

from gridsim.world.squares import split_square_name

PATIENCE = 60  # seconds; only ever spent in full by a failure
ROOT = Path(__file__).parents[2]
LAPTOP = {"width": 1280, "height": 680}
_BROWSERS = ("chromium", "chromium-browser", "google-chrome")


def find_browser(*needed):
    """Chromium's path. With anything missing, skip; or fail, if a browser is required."""
    browser = next(filter(None, map(shutil.which, _BROWSERS)), None)
    missing = [name for name in ("playwright", *needed) if not find_spec(name)]
    if missing := missing + ["chromium"] * (not browser):
        give_up = pytest.fail if os.environ.get("GRIDSIM_REQUIRE_BROWSER") == "1" else pytest.skip
        give_up(f"The browser tests need {', '.join(missing)}.")
    return browser


@contextmanager
def chromium(*needed):
    browser = find_browser(*needed)
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        flags = ["--disable-gpu", "--disable-quic"]
        yield (running := playwright.chromium.launch(executable_path=browser, args=flags))
        running.close()


def python_path():
    return os.pathsep.join(filter(None, (str(ROOT), os.environ.get("PYTHONPATH"))))


@contextmanager
def server(folder, *arguments):
    """The process, with the `address` that it printed."""
    command = [sys.executable, "-m", "gridsim", "edit", *arguments, "--no-browser"]
    variables = os.environ | {"PYTHONPATH": python_path()}
    with subprocess.Popen(
        command, cwd=folder, env=variables, stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            process.address = re.search(r"http\S+", process.stdout.readline())[0]
            yield process
        finally:
            process.kill()


class Hands:
    """One editor, in a page of its own or in a notebook's."""

    def __init__(self, page):
        from playwright.sync_api import expect

        self.page, self.expect, self.faults = page, expect, []
        page.set_default_timeout(PATIENCE * 1000)
        page.on("pageerror", lambda error: self.faults.append(error.stack))
        page.on("dialog", lambda dialog: self.faults.append(dialog.message))
        self.root = page.locator(".editor")

    @classmethod
    def at(cls, browser, address, **context):
        hands = cls(browser.new_page(viewport=LAPTOP, **context))
        hands.page.goto(address)
        hands.settle()
        return hands

    def app(self, function, argument=None):
        """The result of some JavaScript, given the front end."""
        script = f"(root, argument) => ({function})(root.getRootNode().host.app, argument)"
        return self.root.evaluate(script, argument)

    def settle(self):
        self.page.locator('.editor[aria-busy="false"]').wait_for()

    def shows(self, selector, text):
        self.expect(self.root.locator(selector)).to_contain_text(text)

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.settle()

    def push(self, name, within=":scope"):
        self.root.locator(within).get_by_role("button", name=name, exact=True).first.click()
        self.settle()

    def field(self, label, within=":scope"):
        return self.root.locator(within).get_by_label(label, exact=True).first

    def type(self, label, text, key="Tab", within=":scope"):
        self.field(label, within).fill(str(text))
        self.press(key)

    def choose(self, label, option):
        self.field(label).select_option(label=option)
        self.settle()

    def point(self, where):
        """The middle of "B3@loft", or a point (x, y) in squares of the first floor on show."""
        if isinstance(where, str):
            where = split_square_name(where)
        return self.app(
            """({ sheet, stage: { camera, element } }, where) => {
                const floor = sheet.floors.findIndex((each) => each.name === where[2]);
                const { x, y } = where.length === 3
                    ? sheet.middle([where[0], where[1], floor])
                    : { x: where[0], y: where[1] };
                const { left, top } = element.getBoundingClientRect();
                return [left + camera.x + x * camera.scale, top + camera.y + y * camera.scale];
            }""",
            where,
        )

    def hover(self, where):
        self.page.mouse.move(*self.point(where))
        self.settle()

    def drag(self, start, *onward, button="left", holding=None):
        if holding:
            self.page.keyboard.down(holding)
        self.page.mouse.move(*self.point(start))
        self.page.mouse.down(button=button)
        for where in onward:
            self.page.mouse.move(*self.point(where), steps=2)
        self.page.mouse.up(button=button)
        if holding:
            self.page.keyboard.up(holding)
        self.settle()

    click = drag
