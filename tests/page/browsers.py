"""Firefox and WebKit, by WebDriver: Playwright drives only its own builds of them."""

import os
import shutil
import subprocess
from contextlib import contextmanager

from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.page.conftest import PATIENCE, missing


def program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    return found or missing(f"this test needs {names[0]}: see docs/page.md")


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox", "firefox-esr")
    options.add_argument("--headless")
    options.set_preference("network.dns.disabled", True)  # It has errands of its own otherwise.
    service = webdriver.FirefoxService(program("geckodriver"))
    with webdriver.Firefox(options, service) as driver:
        yield driver


@contextmanager
def webkit():
    """WebKitGTK has no headless mode, so it gets a screen of its own."""
    path, command = program("WebKitWebDriver"), [program("Xvfb"), "-displayfd", "1"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            display = {"DISPLAY": f":{screen.stdout.readline().strip()}", "GDK_BACKEND": "x11"}
            plain = {"WEBKIT_DISABLE_COMPOSITING_MODE": "1"}  # There is no graphics card.
            service = webdriver.WebKitGTKService(path, env=os.environ | display | plain)
            with webdriver.WebKitGTK(service=service) as driver:
                yield driver
        finally:
            screen.terminate()


class Player:
    """Each step waits until it can be taken."""

    def __init__(self, driver):
        self.driver = driver

    def until(self, step, what=""):
        wait = WebDriverWait(self.driver, PATIENCE / 1000, 0.05, [WebDriverException])
        return wait.until(lambda _: step(), what)

    def visit(self, address):
        """With nothing stored."""
        self.driver.execute_script("localStorage.clear(); location.hash = arguments[0]", address)

    def text(self, selector):
        script = "return document.querySelector(arguments[0])?.textContent ?? ''"
        return self.driver.execute_script(script, selector)

    def sees(self, text, selector="main"):
        self.until(lambda: text in self.text(selector), text)

    def find(self, selector):
        return self.until(lambda: self.driver.find_element(By.CSS_SELECTOR, selector), selector)

    def press(self, label):
        path = f"//*[self::a or self::button][normalize-space()='{label}' or @aria-label='{label}']"
        self.keys(webdriver.Keys.SHIFT)  # A test is quick enough to be taken for a double tap.
        self.until(lambda: self.driver.find_element(By.XPATH, path).click() is None, label)

    def keys(self, text):
        webdriver.ActionChains(self.driver).send_keys(text).perform()

    def use_word(self, word):
        self.find("[aria-label='Your word']").send_keys(word + webdriver.Keys.ENTER)

    def guess_shown(self):
        self.find(".play[aria-busy=false] .current .tile")
        return self.text(".current").lower()
