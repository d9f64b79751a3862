"""The side panes that are forms: the run's parameters, and the view's options."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QPushButton, QVBoxLayout, QWidget

from asnviz.cartpole.explain import LABELS, SHOWN_UNITS
from asnviz.core.params import Declaration
from asnviz.core.scenario import MAX_SEED
from asnviz.gui import look
from asnviz.gui.documents import Documents
from asnviz.gui.form import Form, scrolling
from asnviz.gui.session import Session
from asnviz.view import DASHBOARDS, View

COORDINATES = {"plane": (("x₁", 1.0), ("x₂", 1.0)), "cartpole": tuple(zip(LABELS, SHOWN_UNITS.tolist(), strict=True))}
SEED = Declaration(
    "Seed", "The same seed gives the same run.", "This run", 0, low=0, high=MAX_SEED, restart=True, kind=int
)


class FormPane(QWidget):
    """Builds its form when first shown for a world."""

    built = Signal(QWidget)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.form = Form({})
        self._world: object = None
        content = QWidget()
        self._column = QVBoxLayout(content)
        self._column.addWidget(self.form)
        self._column.addStretch()
        self._outer = QVBoxLayout(self)
        self._outer.setContentsMargins(0, 0, 0, 0)
        self._outer.addWidget(scrolling(content))
        session.refresh.connect(self.refresh)

    def declarations(self) -> dict[str, Declaration]:
        raise NotImplementedError

    def values(self) -> dict[str, Any]:
        raise NotImplementedError

    def edit(self, name: str, value: Any) -> None:
        raise NotImplementedError

    def showEvent(self, event: object) -> None:
        self.refresh()

    def refresh(self) -> None:
        if not self.session.shot or not (self.isVisible() or self._world):
            return
        if self._world is not self.session.frame.world:
            self._world, old, self.form = self.session.frame.world, self.form, Form(self.declarations())
            old.blockSignals(True)  # a box that loses the focus would send its value to the wrong world
            self._column.replaceWidget(old, self.form)
            old.hide()
            old.deleteLater()
            self.form.edited.connect(self.edit)
            self.form.limited.connect(lambda text: self.session.said.emit(text, True))
            self.built.emit(self.form)
        if self.isVisible() and not self.session.busy:  # or a control would spring back until its change arrives
            self.form.show_values(self.values())


class ParameterPane(FormPane):
    def __init__(self, session: Session, documents: Documents) -> None:
        super().__init__(session)
        self._documents = documents
        self.pending: dict[str, Any] = {}  # changes that wait for a restart
        self.note = look.plain_label(wrap=True)
        self.restart_button = QPushButton("Restart now", objectName="primary")
        self.restart_button.clicked.connect(lambda: self.restart())
        for widget in (self.note, self.restart_button):
            widget.hide()
            self._outer.addWidget(widget)
        session.loaded.connect(self._forget)

    def _coordinates(self) -> dict[str, tuple[str, float]]:
        world = self.session.frame.world
        return dict(zip(world.limits["place"], COORDINATES[world.name], strict=True))

    def declarations(self) -> dict[str, Declaration]:
        world, found = self.session.frame.world, {"seed": SEED}
        for name, (label, unit) in self._coordinates().items():
            low, high = (round(limit * unit, 6) for limit in world.limits["place"][name])
            found[name] = Declaration(
                label, "Type a value to place the situation.", "This run", 0, low=low, high=high, kind=float
            )
        return found | world.parameters.declarations()

    def values(self) -> dict[str, Any]:
        frame = self.session.frame
        units = self._coordinates().items()
        situation = {
            name: round(x * unit, 3) for (name, (_, unit)), x in zip(units, frame.state["x"].tolist(), strict=True)
        }
        return frame.parameters.values() | situation | {"seed": frame.scenario.seed} | self.pending

    def edit(self, name: str, value: Any) -> None:
        frame, coordinates = self.session.frame, self._coordinates()
        if name in coordinates:
            low, high = frame.world.limits["place"][name]
            self.session.act("place", {name: min(max(value / coordinates[name][1], low), high)})
        elif not self.declarations()[name].restart:
            self.session.act("set", {name: value})
        else:
            self.pending.pop(name, None)
            if value != self.values()[name]:
                self.pending[name] = value
            if frame.reached == 0 and self.pending:
                self.restart()  # there is nothing to lose
            self._show_pending()

    def restart(self, seed: int | None = None) -> None:
        changes = dict(self.pending)
        chosen = changes.pop("seed", None)
        self._forget()
        self.session.send(lambda playback: self._documents.restart(playback, seed or chosen, **changes))

    def _forget(self) -> None:
        self.pending.clear()
        self._show_pending()

    def _show_pending(self) -> None:
        labels = [self.declarations()[name].label for name in self.pending]
        self.note.setText(f"↻ Waiting for a restart: {', '.join(labels)}.")
        self.note.setVisible(bool(labels))
        self.restart_button.setVisible(bool(labels))

    def type_coordinates(self) -> None:
        self.refresh()
        box = self.form.controls[next(iter(self._coordinates()))]
        box.setFocus()
        box.selectAll()


class ViewPane(FormPane):
    def declarations(self) -> dict[str, Declaration]:
        world = self.session.frame.world.name
        panels = set(DASHBOARDS[world]) - ({"curves"} if world == "plane" else set())  # bins are of trials
        return {name: replace(d, control=d.control and d.group in panels) for name, d in View.declarations().items()}

    def values(self) -> dict[str, Any]:
        return self.session.view.values()

    def edit(self, name: str, value: Any) -> None:
        self.session.show(**{name: value})
