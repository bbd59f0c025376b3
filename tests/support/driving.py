"""Driving calculators in this process, through the same events that a page sends."""

from base64 import b64encode

from aeious_widgets.live.markup import plain_text
from aeious_widgets.live.session import Session


class Driver:
    def __init__(self, calculator, *arguments, **options):
        self.session = Session(calculator.__wrapped__(*arguments, **options), "test")
        self.session.finish()

    def set(self, **values):
        for key, value in values.items():
            self._send(
                key if key in self.session.controls else key.replace("_", "-"), value=str(value)
            )
        return self

    def click(self, *keys):
        for key in keys:
            self._send(key)
        return self

    def with_dice(self, key, *rolls):
        """Presses a tracker's button and types these rolls. The tracker makes any others."""
        self.set(dice_by_hand="everyone").click(key)
        for place, roll in enumerate(rolls, start=1):
            if not self.session.tree.rolls.is_waiting:
                break
            self.set(dice_by_hand="nobody" if place == len(rolls) else "everyone")
            self.set(asked_roll=roll).click("asked-go")
        return self.set(dice_by_hand="nobody")

    def upload(self, key, content, name="file"):
        encoded = b64encode(content).decode()
        file = {"name": name, "type": "", "size": len(content), "modified": 0, "content": encoded}
        self._send(key, files=[file])
        return self

    @property
    def html(self):
        return "".join(self.session.fragments())

    @property
    def text(self):
        return plain_text(self.html.replace("><", "> <"))

    @property
    def answer(self):
        return self.session.refusal or plain_text(self.session.answer.value)

    def _send(self, key, **event):
        assert key in self.session.controls, f"{key} is not among {list(self.session.controls)}"
        self.session.handle([{"key": key, **event}])
        self.session.finish()
