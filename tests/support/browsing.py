"""Driving calculators as a reader does."""

import os
import shutil

from playwright.sync_api import expect

from aeious.table.posted_rules import posting

PHONE = {"width": 375, "height": 740}
# The browser's own furniture, which triples the cost of a new profile. This replaces Playwright's
# list, so it repeats the entries that keep the browser off the network and in step with it.
_UNUSED_FEATURES = (
    *("InitialWebUI", "PreloadTopChromeWebUI", "SpareRendererForSitePerProcess"),
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup", "WebUIReloadButton"),
    *("AimEnabled", "HttpsUpgrades", "LensOverlay", "MediaRouter", "NetworkTimeServiceQuerying"),
    *("OptimizationHints", "PreconnectToSearch", "DestroyProfileOnBrowserClose", "PaintHolding"),
    "AvoidUnnecessaryBeforeUnloadCheckSync",
)
expect.set_options(timeout=30_000)


def launch_chromium(playwright, *flags):
    return playwright.chromium.launch(
        executable_path=shutil.which(os.environ.get("CHROMIUM", "chromium")),
        args=[f"--disable-features={','.join(_UNUSED_FEATURES)}", *flags],
        ignore_default_args=[
            "--disable-back-forward-cache"
        ],  # that would hide leaks and stale pages
    )


def settle(page):
    """Waits until every calculator is live and has answered."""
    page.wait_for_function(
        """[...document.querySelectorAll("[data-calculator]")].every(
            (root) => root.dataset.state === "live" && root.ariaBusy === "false")
            && !document.querySelector("main[aria-busy=true]")"""
    )


def play(page, rules):
    """Puts rules in force as release 0.2 stored them."""
    wish = "(detail) => dispatchEvent(new CustomEvent('book:play', { detail }))"
    page.evaluate(wish, posting(rules))


def follow(page, url):
    """Goes to an address as a link in the page does, and waits until that page is shown."""
    page.evaluate(
        """(href) => new Promise((arrived) => {
            document.addEventListener("book:arrive", () => arrived(), { once: true });
            const link = Object.assign(document.createElement("a"), { href });
            document.querySelector("main").appendChild(link).click();
        })""",
        url,
    )


def calculator(page, name):
    return page.locator(f'[data-calculator="{name}"]').first


def answer(root):
    return root.get_by_role("status")


def press(root, name):
    """Opens the folds around the button first, as a reader would."""
    button = root.get_by_role("button", name=name, exact=True)
    if not button.count():
        folded = root.page.get_by_role("button", name=name, exact=True, include_hidden=True)
        root.locator("details", has=folded).evaluate_all(
            "all => all.forEach(one => one.open = true)"
        )
    button.click()
    settle(root.page)


def unfold(root):
    root.evaluate("root => root.querySelectorAll('details').forEach(fold => fold.open = true)")


def watch(page, host):
    """A list that gathers console errors and requests to anywhere but the host's own site."""
    faults, ours = [], (f"{host.origin}/rules/", "blob:", "data:")
    page.on("pageerror", faults.append)
    page.on("console", lambda line: line.type == "error" and faults.append(line.text))
    page.on("request", lambda asked: asked.url.startswith(ours) or faults.append(asked))
    return faults


def small_targets(page):
    """Controls under 44 px. Links within a sentence are exempt, as they are in WCAG."""
    return page.evaluate(
        """[...document.querySelectorAll("a, button, input, select, summary, textarea")]
            .filter((control) => control.checkVisibility())
            .filter((control) => getComputedStyle(control).display !== "inline")
            .map((control) => (control.type === "checkbox" ? control.closest("label") : control))
            .filter((control) => Math.min(control.offsetWidth, control.offsetHeight) < 44)
            .map((control) => control.outerHTML.slice(0, 120))"""
    )
