"""The part of the window that holds the panels."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from asnviz.gui.panel_view import PanelView
from asnviz.gui.session import Session
from asnviz.panels import dashboard
from asnviz.panels.canvas import Box
from asnviz.panels.theme import font, qcolor
from asnviz.view import DASHBOARDS, RIVAL

GAP = 6


class Stage(QWidget):
    export = Signal(str)  # a panel's name
    copy = Signal(str)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.views: dict[str, PanelView] = {}
        self.hidden: set[str] = set()  # by the user, who finds them hidden next time too
        self.chosen: tuple[str, ...] = ()  # by a lesson or a figure, in place of the user's choice
        self.veiled: tuple[str, ...] = ()
        self.enlarged = ""
        self._built: tuple[object, ...] = ()
        self.setMinimumSize(420, 300)
        self.setAccessibleName("Panels")
        session.redraw.connect(self._draw)
        session.loaded.connect(self._draw)

    def choose(self, names: tuple[str, ...] = (), veiled: tuple[str, ...] = ()) -> None:
        self.chosen, self.veiled, self.enlarged = names, veiled, ""
        self.session.touch()

    def toggle(self, name: str) -> None:
        """Show or hide a panel. From then on the user's choice stands, not a lesson's."""
        panels = set(DASHBOARDS[self.session.frame.world.name])
        shown = {shown.removeprefix(RIVAL) for shown in self.names()} ^ {name}
        self.hidden = self.hidden - panels | (panels - shown if shown else set())
        self.choose((), self.veiled)

    def toggle_enlarged(self, name: str = "") -> None:
        self.enlarged = "" if self.enlarged else name or self.current().name
        self.session.touch()

    def current(self) -> PanelView:
        """The panel with the keyboard, or else the first."""
        views = list(self.views.values())
        return next((view for view in views if view.hasFocus()), views[0])

    def take_focus(self) -> None:
        if self.views:
            self.current().setFocus()

    def names(self) -> tuple[str, ...]:
        assert self.session.shot
        world, racing = self.session.frame.world.name, self.session.shot.rival is not None
        known = [kind.name for kind in dashboard.KINDS[world]]
        names = tuple(name for name in self.chosen if name in known)
        if racing:
            names = dashboard.race_panels(world, names)
        names = names or tuple(name for name in DASHBOARDS[world] if name not in self.hidden) or DASHBOARDS[world]
        return (self.enlarged,) if self.enlarged in names else names

    def _draw(self) -> None:
        session = self.session
        if session.scene is None:
            return
        names = self.names()
        if (built := (session.frame.world, names, self.veiled)) != self._built:
            self._rebuild(names, same_world=bool(self._built) and self._built[0] is built[0])
            self._built = built
        em = dashboard.em_for(session.theme, self.width(), self.height()) * (1.2 if len(names) == 1 else 1)
        for view in self.views.values():
            view.show_scene(session.scene, session.theme, em)

    def _rebuild(self, names: tuple[str, ...], same_world: bool) -> None:
        focus = self.window().focusWidget()
        had_focus = focus is None or focus in self.views.values()
        old, self.views = self.views, {}
        for name in names:
            veiled = name.removeprefix(RIVAL) in self.veiled
            keep = same_world and name in old and old[name].veiled == veiled
            self.views[name] = old.pop(name) if keep else self._make(name, veiled)
        if had_focus and focus not in self.views.values():
            self.take_focus()
        for view in old.values():
            view.let_go()
            view.discard()
        self._place()
        self.update()

    def _make(self, name: str, veiled: bool) -> PanelView:
        view = PanelView(self.session, name, veiled, self)
        view.enlarge.connect(lambda: self.toggle_enlarged(name))
        view.export.connect(lambda: self.export.emit(name))
        view.copy.connect(lambda: self.copy.emit(name))
        view.show()
        return view

    def _place(self) -> None:
        whole = Box(0, 0, self.width(), self.height())
        for name, box in dashboard.arrange(self.session.frame.world.name, self.views, whole, GAP).items():
            self.views[name].setGeometry(*map(round, box))

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.views:
            self._place()
            self._draw()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.views:
            with QPainter(self) as painter:
                painter.setFont(font(20))
                painter.setPen(qcolor(self.session.theme.muted))
                text = "Compiling the simulation…\n\nThe first start takes about fifteen seconds; later ones, a moment."
                painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, text)
