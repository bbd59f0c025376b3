"""Links that arrive through the address bar and the paste box, and links too long for chat."""

from playwright.sync_api import expect

from support.browsing import PHONE, answer, calculator, press, settle, unfold
from support.editions import SAMPLES

PARCEL = (SAMPLES / "character-link-1.txt").read_text().strip().partition("link=")[2]


def test_a_link_is_taken_once_and_a_cut_one_is_named_in_an_open_tab(new_page, host):
    page = new_page(viewport=PHONE)
    page.goto(host.url("aeious/library"))
    settle(page)
    library, address = calculator(page, "aeious_library"), page.url
    link = f"{address}#v=1&aeious_library.link={PARCEL}"
    for cut in (link[:-30], link[:-3]):
        page.goto(cut)
        expect(answer(library)).to_contain_text("This link is cut off.")
        expect(page).to_have_url(address)
    page.goto(f"{address}#v=1&aeious_libr")
    expect(library).to_contain_text("This link is damaged")
    page.goto(link)
    expect(answer(library)).to_contain_text("has joined your AEIOUS party.")
    expect(page).to_have_url(address)
    press(library, "Undo")
    for move in (page.go_back, page.go_forward, page.reload):
        move()
        settle(page)
        expect(answer(library)).not_to_contain_text("has joined your AEIOUS party. Saved.")

    unfold(library)
    library.get_by_label("Or paste a link").fill(f"{link}.")
    page.keyboard.press("Enter")
    expect(answer(library)).to_contain_text("has joined your AEIOUS party. Saved.")


def test_copy_link_offers_a_long_link_as_a_file(page, host):
    page.goto(host.url("altreal/loop"))
    loop = calculator(page, "loop_calculator")
    settle(page)
    unfold(loop)
    loop.get_by_label("Everyone else").fill(
        "\n".join(f"{'ö' * 20}{chr(n)} 9" for n in range(65, 85))
    )
    press(loop, "Copy link")
    expect(loop.locator(".outcome")).to_contain_text("chat programs refuse more than 2,000")
    with page.expect_download() as file:
        loop.get_by_role("button", name="Download it as a file").click()
    assert "altreal/loop.html#v=1&loop_calculator.others=" in file.value.path().read_text()
