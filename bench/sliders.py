"""From a move of a slider to its painted answer."""

from bench.painting import timing_browser, timing_page
from bench.report import goal, goals, p95
from support.browsing import settle, unfold
from support.editions import CHAPTERS
from support.host import Host

MOVES = 60  # with fewer, two slow frames would decide a slider's p95
GLANCE, SUSPECTS = 6, 3  # the labs have many sliders, so only the slowest few get every move
# An odds page opens with the bench, which plays fights after a move and has goals of its own.
LABS = "[data-lead]:not([data-calculator=aeious_odds], [data-calculator=altreal_odds])"
SWEEP = """async (slider, moves) => {
    const root = slider.closest("[data-calculator]");
    const [low, high, first] = [slider.min, slider.max, slider.value].map(Number);
    const move = (value) => timed(root, () => {
        slider.value = value;
        slider.dispatchEvent(new Event("input", { bubbles: true }));
    });
    slider.scrollIntoView({ block: "center" });
    const times = [];
    for (let n = 0; n <= moves; n++) {
        times.push(await move(Math.round(low + ((high - low) * n) / moves)));
    }
    await move(first);
    return times;
}"""


def lead_sliders(page):
    roots = page.locator("[data-lead]").all()
    return [slider for root in roots for slider in root.locator("[type=range]").all()[:1]]


def slowest_sliders(page):
    for root in page.locator(LABS).all():
        unfold(root)
    sliders = page.locator(f"{LABS} [type=range]").all()
    return sorted(sliders, key=lambda slider: max(slider.evaluate(SWEEP, GLANCE)))[-SUSPECTS:]


def sweep(page, host, names, sliders_of):
    """Each slider's times, from one end of its track to the other."""
    found = {}
    for name in names:
        page.goto(host.url(name))
        settle(page)
        for slider in sliders_of(page):
            found[f"{name}: {slider.get_attribute('id')}"] = slider.evaluate(SWEEP, MOVES)
    return found


def run(playwright, site):
    browser, host = timing_browser(playwright), Host(rules=site)
    page = timing_page(browser)
    chapters = sweep(page, host, CHAPTERS, lead_sliders)
    labs = sweep(page, host, ["aeious/odds", "altreal/odds"], slowest_sliders)
    overall = p95([time for times in chapters.values() for time in times])
    chapter, lab = (max(group, key=lambda name: p95(group[name])) for group in (chapters, labs))
    worst, slowest = p95(chapters[chapter]), p95(labs[lab])

    def short(name):
        return name.split(": ")[1].split("--")[0]

    goals(
        goal(
            "Slider to painted answer, chapters, p95", f"{overall:.1f} ms", "16 ms", overall <= 16
        ),
        goal(
            f"The same for the slowest, `{short(chapter)}`", f"{worst:.1f} ms", "16 ms", worst <= 16
        ),
        goal(
            f"The slowest lab slider, in `{short(lab)}`, p95",
            f"{slowest:.0f} ms",
            "100 ms",
            slowest <= 100,
        ),
    )
    host.close()
    browser.close()
