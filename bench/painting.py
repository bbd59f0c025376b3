"""Times an input to its painted answer."""

from support.browsing import launch_chromium

# With no cap on the frame rate, the time is the work's own and not a wait for the display.
UNCAPPED = ("--disable-frame-rate-limit", "--disable-gpu-vsync")
TIMED = """window.timed = async (root, act) => {
    await new Promise((resolve) => setTimeout(resolve, 15));
    const start = performance.now();
    act();
    await new Promise((resolve) => {
        new MutationObserver((_, observer) => {
            if (root.ariaBusy === "false") resolve(observer.disconnect());
        }).observe(root, { attributeFilter: ["aria-busy"] });
    });
    // A task queued during a frame runs once that frame is painted.
    await new Promise((resolve) => requestAnimationFrame(() => {
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = resolve;
        port2.postMessage(0);
    }));
    return performance.now() - start;
};"""


def timing_browser(playwright):
    return launch_chromium(playwright, *UNCAPPED)


def timing_page(browser):
    page = browser.new_context(service_workers="block").new_page()
    page.add_init_script(TIMED)
    return page
