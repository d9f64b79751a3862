"""Opens the tool windows. Each is imported when it is first asked for, to keep the start quick."""

import traceback
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction, QGuiApplication
from PySide6.QtWidgets import QDialog, QMessageBox, QWidget

from asnviz import figures
from asnviz.core.playback import Playback
from asnviz.gui.documents import Documents
from asnviz.gui.session import Session
from asnviz.gui.stage import Stage

WHOLE = "All the panels shown"


class Tools(QObject):
    def __init__(self, window: QWidget, session: Session, documents: Documents, stage: Stage) -> None:
        super().__init__(window)
        self._window, self.session, self.documents, self.stage = window, session, documents, stage
        self.commands: dict[str, QAction] = {}
        self._told: set[str] = set()
        stage.export.connect(self.export)
        stage.copy.connect(self.copy)
        session.crashed.connect(self.apologise)
        documents.figure_wanted.connect(self._study_figure)

    def export(self, panel: str = "") -> None:
        from asnviz.gui.export_dialog import ExportDialog

        def snapshot(playback: Playback) -> tuple[Any, ...]:
            run, rival = playback.run, playback.rival
            return run.frame(), rival and rival.frame(), run.to_json(), rival and rival.scenario

        def show(taken: tuple[Any, ...]) -> None:
            frame, rival, run_json, rival_scenario = taken
            assert self.session.scene
            if frame.world is not self.session.frame.world or bool(rival) != bool(self.session.scene.rival):
                return  # something else was opened in the meantime
            names = self.stage.names()
            choices = {WHOLE: names} | {name.capitalize(): (name,) for name in names}
            scene = replace(
                self.session.scene,
                frame=frame,
                rival=rival,
                view=self.session.view,
                ghost=self.session.ghost,
                hovered=0,
                pointer=None,
                fast=False,
            )
            dialog = ExportDialog(self._window, self.documents, scene, choices, run_json, rival_scenario)
            dialog.what.setCurrentText(panel.capitalize() or WHOLE)
            dialog.show()

        self.session.send(snapshot, show)

    def copy(self, panel: str = "") -> None:
        from asnviz.panels import export, theme

        assert self.session.scene
        names = (panel,) if panel else self.stage.names()
        size = export.natural_size(self.session.frame.world.name, names)
        scene = replace(self.session.scene, hovered=0, fast=False)
        QGuiApplication.clipboard().setImage(export.Sheet(scene, names, theme.STYLES["slide"], *size, 1.5).image())
        self.session.said.emit("The picture is on the clipboard.", False)

    def study(self, figure: figures.Figure | None = None) -> None:
        from asnviz.gui.study_dialog import StudyDialog

        def show(taken: tuple[Any, Any]) -> None:
            dialog = StudyDialog(self._window, self.documents, *taken)
            dialog.show()
            if figure:
                dialog.nodes.setChecked(figure.view.study_nodes)
                dialog.start_or_cancel()

        self.session.send(lambda playback: (playback.run.scenario, playback.run.frame()), show)

    def _study_figure(self, name: str) -> None:
        self.study(figures.FIGURES[name])

    def gallery(self) -> None:
        from asnviz.gui.gallery_dialog import GalleryDialog

        self._only(GalleryDialog, self.documents)

    def claims(self) -> None:
        from asnviz.gui.claims_dialog import ClaimsDialog

        self._only(ClaimsDialog, self.session)

    def manual(self) -> None:
        from asnviz.gui.help_dialogs import ManualDialog

        self._only(ManualDialog, self.session)

    def keys(self) -> None:
        from asnviz.gui.help_dialogs import KeysDialog

        self._only(KeysDialog, self.session, self.commands)

    def _only(self, kind: Any, *arguments: Any) -> None:
        """Bring the open one forward, rather than open a second."""
        showing = (dialog for dialog in self._window.findChildren(kind) if dialog.isVisible())
        dialog: Any = next(showing, None) or kind(self._window, *arguments)
        dialog.show()
        dialog.activateWindow()

    def apologise(self, error: BaseException) -> None:
        """Once for each fault, or one that recurs with every frame would bury the window."""
        details = "".join(traceback.format_exception(error))
        where = "".join(traceback.format_tb(error.__traceback__)[-1:])
        if where in self._told:
            return
        self._told.add(where)
        self.session.player.send(Playback.pause)
        self.session.player.call(self.documents.keeper.keep)
        text = "Something went wrong inside asnviz. Your run is kept, and paused; you can go on."
        box = QMessageBox(QMessageBox.Icon.Warning, "asnviz", text, QMessageBox.StandardButton.Ok, self._window)
        box.setDetailedText(details)
        box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        box.open()

    def close(self) -> None:
        for dialog in self._window.findChildren(QDialog):
            dialog.reject()
