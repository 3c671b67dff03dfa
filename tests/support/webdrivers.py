"""Debian's WebKit and Firefox, driven by Selenium. Given every path, it downloads nothing."""

import os
import subprocess
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.common.exceptions import (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    StaleElementReferenceException,
    TimeoutException,
)
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from support.browser import PATIENCE_MS

# The page is redrawn as updates come, so what was found a moment ago can be gone or covered.
_REDRAWN = (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    StaleElementReferenceException,
)


@contextmanager
def firefox(program, folder):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("-headless")
    options.set_preference("network.proxy.type", 0)
    options.set_preference("ui.prefersReducedMotion", 1)
    service = webdriver.FirefoxService(program("geckodriver"), env=_environment(folder))
    with webdriver.Firefox(options, service) as driver:
        yield driver


@contextmanager
def webkit(program, folder):
    path = program("WebKitWebDriver")
    with _display(program("Xvfb")) as display:
        environment = _environment(folder, DISPLAY=display, WEBKIT_DISABLE_COMPOSITING_MODE="1")
        service = webdriver.WebKitGTKService(path, env=environment)
        with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
            yield driver


def _environment(folder, **more):
    """A home of its own, and no proxy."""
    return {"PATH": os.environ["PATH"], "HOME": str(folder), "LANG": "C.UTF-8", **more}


@contextmanager
def _display(xvfb):
    """WebKitGTK has no headless mode."""
    command = [xvfb, "-displayfd", "1", "-screen", "0", "1440x1000x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


class Person:
    """Someone at a browser, who goes by what the page says and waits for it to say so."""

    def __init__(self, driver):
        self.driver = driver
        driver.command_executor.client_config.timeout = PATIENCE_MS / 1000
        self._wait = WebDriverWait(driver, PATIENCE_MS / 1000, 0.1, _REDRAWN)

    def until(self, condition, what):
        try:
            return self._wait.until(lambda _: condition())
        except TimeoutException:
            raise AssertionError(f"Waited in vain: {what}\n{self._words()}") from None

    def _words(self):
        return self.driver.execute_script("return document.body.innerText")

    def _shown(self, xpath):
        found = self.driver.find_elements(By.XPATH, xpath)
        return next((each for each in found if each.is_displayed() and each.is_enabled()), None)

    def find(self, xpath):
        return self.until(lambda: self._shown(xpath), xpath)

    def click(self, xpath):
        self.until(lambda: (found := self._shown(xpath)) and self._clicked(found), xpath)

    def _clicked(self, element):
        # A driver would scroll it only to the edge, where a phone's strip and tabs cover it.
        self.driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", element)
        element.click()
        return True

    def press(self, words):
        named = f'starts-with(normalize-space(), "{words}") or .//@aria-label="{words}"'
        self.click(f"//button[{named}]")

    def field(self, label):
        return self.find(f'//input[@aria-label="{label}" or ancestor::label[span="{label}"]]')

    def reads(self, words):
        self.until(lambda: words in self._words(), f"the page says {words}")

    def has_no_dialog(self):
        self.until(lambda: not self.driver.find_elements(By.TAG_NAME, "dialog"), "dialogs close")

    def check_page(self, name):
        """No complaint and no sideways scrolling. With SCREENSHOTS set, it is saved there too."""
        if folder := os.environ.get("SCREENSHOTS"):
            # WebKit's driver waits for the next frame, which a still page never paints.
            self.driver.execute_script("document.body.animate({opacity: [1, 0.99]}, 3000)")
            self.driver.save_screenshot(Path(folder, f"{name}.png"))
        faults = self.driver.execute_script(
            """const wide = [...document.querySelectorAll("html, .pane, .pages, dialog")]
                .filter((each) => each.scrollWidth > each.clientWidth);
            return [...wide, ...document.querySelectorAll(".toast.bad")]
                .map((each) => `${each.tagName} ${each.innerText.slice(0, 200)}`);"""
        )
        assert faults == []
