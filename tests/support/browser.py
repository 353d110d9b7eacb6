"""The real Chromium that CHROMIUM_TEST_BINARY names."""

import contextlib
import os

FLAGS = (
    *("--headless", "--disable-gpu", "--disable-quic", "--no-first-run"),
    *("--disable-background-networking", "--disable-component-update", "--disable-sync"),
)


@contextlib.contextmanager
def chromium(program, home, *more_flags):
    from playwright.sync_api import sync_playwright

    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    environment = {"HOME": str(home), "PATH": os.defpath, "LANG": "C.UTF-8"}
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=program, args=[*FLAGS, *more_flags], chromium_sandbox=not is_root, env=environment
        )
        with contextlib.closing(browser):
            yield browser
