"""Driving calculators as a reader does."""

import os
import shutil

from playwright.sync_api import expect

PHONE = {"width": 375, "height": 740}
expect.set_options(timeout=30_000)


def launch_chromium(playwright):
    return playwright.chromium.launch(
        executable_path=shutil.which(os.environ.get("CHROMIUM", "chromium"))
    )


def settle(page):
    """Waits until every calculator is live and has answered."""
    page.wait_for_function(
        """[...document.querySelectorAll("[data-calculator]")].every(
            (root) => root.dataset.state === "live" && root.ariaBusy === "false")"""
    )


def calculator(page, name):
    return page.locator(f'[data-calculator="{name}"]').first


def answer(root):
    return root.get_by_role("status")


def press(root, name):
    root.get_by_role("button", name=name, exact=True).click()
    settle(root.page)


def unfold(root):
    root.evaluate("root => root.querySelectorAll('details').forEach(fold => fold.open = true)")
