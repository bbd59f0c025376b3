"""The bench's panels together. Only the one in view is asked anything."""

from collections.abc import Callable, Sequence

from aeious import RulesError
from aeious_widgets.live import values
from aeious_widgets.live.marks import marks
from aeious_widgets.live.tree import Detail, name_controls, refusal_html, walk
from aeious_widgets.tools.bench.runner import Job
from aeious_widgets.tools.bench.study import Setup, Study


class StudyShelf:
    def __init__(self, studies: Sequence[Study], changed: Callable[[], None]) -> None:
        self.by_key = {study.key: study for study in studies}
        self.titles = [(study.title, study.key) for study in studies]
        self.refusal = Detail()
        self.in_view: Study | None = None
        self._changed, self._is_asking = changed, False
        name_controls(self.by_key)
        for study in studies:
            for control in walk(study):
                if isinstance(control, values.VALUED) and not marks(control).take:
                    control.observe(self._hear, "value")

    def jobs(self, key: str, setup: Setup) -> list[Job]:
        """The work of the panel with this key, if there is such a panel and it has any."""
        self.in_view, self.refusal.value = self.by_key.get(key), ""
        if not self.in_view:
            return []
        self._is_asking = True
        try:
            job = self.in_view.job_for(setup)
            self.in_view.show()
        except RulesError as error:
            self.withdraw()
            self.refusal.value = refusal_html(str(error))
            return []
        finally:
            self._is_asking = False
        return [job] if job else []

    def show(self) -> None:
        if self.in_view:
            self.in_view.show()

    def withdraw(self) -> None:
        self.in_view, self.refusal.value = None, ""
        for study in self.by_key.values():
            study.withdraw()

    def take_link(self, link: dict[str, str]) -> None:
        for study in self.by_key.values():
            study.take_link(link)

    def _hear(self, _: object) -> None:
        if not self._is_asking:  # a panel fills its own menus as it is asked
            self._changed()
