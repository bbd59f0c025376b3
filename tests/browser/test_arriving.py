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
