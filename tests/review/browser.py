"""The review page in a headless Chromium, and its server as a process of its own."""

import json
import os
import shutil
import subprocess
import sys

from selenium import webdriver
from selenium.webdriver.support.wait import WebDriverWait

from tests.scenes import ROOT

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
DRIVER = shutil.which("chromedriver")
_FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync --window-size=1200,860"
)


def start_browser():
    options = webdriver.ChromeOptions()
    options.binary_location = CHROMIUM
    for flag in _FLAGS.split() + ["--no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0):
        options.add_argument(flag)
    return webdriver.Chrome(options, webdriver.ChromeService(DRIVER))


def start_review(*arguments):
    """The running command, and what it printed."""
    command = [sys.executable, "-m", "raftmap", "review", *map(str, arguments), "--no-browser", "--json"]
    process, text = subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True), ""
    for line in process.stdout:
        text += line
        if line == "}\n":
            break
    return process, json.loads(text)


def wait_for(browser, expression):
    return WebDriverWait(browser, 60, 0.01).until(lambda _: browser.execute_script(f"return {expression}"))


def wait_for_point(browser, number):
    wait_for(browser, f"views.ariaBusy == 'false' && point.textContent.startsWith('Point {number} of')")


def press(browser, keys):
    browser.find_element("tag name", "body").send_keys(keys)
