"""What keeps the drag of a slider smooth."""

from support.browsing import answer, settle

HEAR_REHEARSAL = """{
  const send = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (message) {
    const hear = ({ data }) => data.ticket === message.ticket && (window.rehearsed ??= data);
    if (message.address === "rehearsal") this.addEventListener("message", hear);
    send.call(this, message);
  };
}"""


def test_python_rehearses_a_drag_and_the_example_stays_as_it_was(page, host):
    page.add_init_script(HEAR_REHEARSAL)
    page.goto(host.url("altreal/defence"))
    example = page.locator("#worked_example")
    built = answer(example).text_content()
    reply = page.wait_for_function("window.rehearsed").json_value()["reply"]
    assert '"agility": "200"' in reply
    assert (answer(example).text_content(), page.url) == (built, host.url("altreal/defence"))


def test_a_calculator_does_not_shrink_until_its_slider_is_let_go(page, host):
    page.goto(host.url("altreal/defence"))
    settle(page)
    example = page.locator("#worked_example")
    slider, heights = example.locator("[type=range]"), []
    slider.hover()
    track = slider.bounding_box()
    page.mouse.down()
    for share in (0, 0.2, 1, 0.5):  # the working is a line longer at either end
        page.mouse.move(track["x"] + track["width"] * share, track["y"] + track["height"] / 2)
        settle(page)
        heights.append(example.bounding_box()["height"])
    page.mouse.up()
    assert heights == sorted(heights)
    assert example.bounding_box()["height"] < heights[-1]
