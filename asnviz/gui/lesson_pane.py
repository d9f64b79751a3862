"""A lesson's page, and the two buttons that a presentation clicker presses."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent, QTextBlockFormat, QTextCursor, QTextDocument
from PySide6.QtWidgets import QHBoxLayout, QPushButton, QTextBrowser, QVBoxLayout, QWidget

from asnviz import lessons
from asnviz.core.frame import Frame
from asnviz.gui import look
from asnviz.gui.documents import Documents
from asnviz.gui.session import Session
from asnviz.gui.stage import Stage
from asnviz.lessons import Lesson, Page
from asnviz.panels.theme import font
from asnviz.view import View

LONGEST_PLAY = 7.0  # seconds that a page's play takes, unless the page gives a speed
SMALLEST_TYPE = 13
MARKDOWN = QTextDocument.MarkdownFeature.MarkdownNoHTML | QTextDocument.MarkdownFeature.MarkdownDialectGitHub


class LessonPane(QWidget):
    opened = Signal(bool)  # whether a lesson is now open

    def __init__(self, session: Session, documents: Documents, stage: Stage) -> None:
        super().__init__()
        self.session, self.documents, self.stage = session, documents, stage
        self.lesson: Lesson | None = None
        self.index = 0
        self.revealed = False
        self._playing_to: int | None = None  # the step at which the page's own play ends
        self._arrived = True  # false while the page's run is being built
        self._shown: tuple[object, ...] = ()
        self.text = QTextBrowser(accessibleName="Lesson", openLinks=False, focusPolicy=Qt.FocusPolicy.TabFocus)
        self.text.document().setDocumentMargin(10)
        self.place = look.plain_label(name="note")
        self.back_button = QPushButton("Back", toolTip="Page Up")
        self.next_button = QPushButton("Next", objectName="primary", toolTip="Page Down")
        self.back_button.clicked.connect(self.back)
        self.next_button.clicked.connect(self.next)
        buttons = QHBoxLayout()
        buttons.addWidget(self.back_button)
        buttons.addWidget(self.place, 1, Qt.AlignmentFlag.AlignCenter)
        buttons.addWidget(self.next_button)
        column = QVBoxLayout(self)
        column.setContentsMargins(4, 4, 6, 6)
        column.addWidget(self.text)
        column.addLayout(buttons)
        session.refresh.connect(self._refresh)
        documents.lesson_read.connect(self.start)
        documents.opened.connect(self.stop)

    @property
    def page(self) -> Page:
        assert self.lesson
        return self.lesson.pages[self.index]

    def start(self, lesson: Lesson) -> None:
        self.lesson = lesson
        self.opened.emit(True)
        self.go(0)

    def stop(self) -> None:
        if self.lesson:
            self.lesson = None
            self.opened.emit(False)

    def next(self) -> None:
        if not self.lesson:
            return
        if self.page.has_reveal and (not self.revealed or self._playing_to is not None):
            self.go(self.index, revealed=True, animate=not self.revealed)
        elif self.index + 1 < len(self.lesson.pages):
            self.go(self.index + 1)

    def back(self) -> None:
        if self.lesson and (self.index == 0 or (self.revealed and self.page.has_reveal)):
            self.go(self.index)
        elif self.lesson:
            self.go(self.index - 1, revealed=True)

    def go(self, index: int, revealed: bool = False, animate: bool = False) -> None:
        """The run is rebuilt from the lesson, so it is right wherever the user had wandered."""
        lesson = self.lesson
        assert lesson
        page = lesson.pages[index]
        self.index, self.revealed, self._arrived = index, revealed, False
        self._playing_to = -1 if animate and page.play else None  # the true step comes with the run

        def build() -> tuple[Frame | None, int | None]:
            ghost = lesson.run_at(index - 1, played=True).frame() if page.ghost else None
            run = lesson.run_at(index)
            first = run.step
            if revealed:
                lesson.make_moves(run, index, "play")
            last = run.step
            playback = self.documents.install(run, lesson.rival(index))
            playback.speed = page.speed or playback.speed
            if not animate or last == first:
                return ghost, None
            run.seek(first)
            playback.play(last - first, speed=page.speed or max(playback.speed, (last - first) / LONGEST_PLAY))
            return ghost, last

        def show(result: tuple[Frame | None, int | None]) -> None:
            if (self.lesson, self.index, self.revealed) == (lesson, index, revealed):
                self._playing_to, self._arrived = result[1], True
                self.session.touch(ghost=result[0], view=View().changed(page.view), hovered=0)
                self.stage.choose(page.show, () if revealed else page.hide)

        self.session.call(build, show)

    def _refresh(self) -> None:
        shot = self.session.shot
        if not self.lesson or not shot or not self._arrived:
            return
        page, facts = self.page, lessons.facts(shot.frame, self.session.view)
        if self._playing_to is not None and shot.frame.step >= self._playing_to:
            self._playing_to = None
        reached = bool(page.goal and not page.goal.unmet(facts))
        if reached and not self.revealed:  # the class got there by hand
            self.revealed = True
            self.stage.choose(page.show)
        parts = [f"## {page.title}", page.text]
        if page.question:
            parts.append(f"**Predict:** {page.question}")
        if page.goal:
            parts.append(f"**{'✓ Done' if reached else 'Try it'}:** {page.goal.text}")
        if self.revealed and self._playing_to is None and page.after:
            parts += ["---", page.after]
        markdown = "\n\n".join(
            lessons.PLACEHOLDER.sub(lambda m: lessons.filled(m[0], facts) if m[1] in facts else m[0], part)
            for part in parts
        )
        if (shown := (markdown, self.session.theme)) != self._shown:  # a new theme resets the type
            self._shown = shown
            # Anyone may have written this. With no HTML, an image is the only way to make Qt load anything.
            self.text.document().setMarkdown(markdown.replace("![", "!\\["), MARKDOWN)
            self._space_paragraphs()
            self._fit()
        waiting = page.has_reveal and not self.revealed
        self.next_button.setText("Next" if not waiting else "Reveal" if page.question or not page.play else "Show me")
        self.next_button.setEnabled(waiting or self._playing_to is not None or self.index + 1 < len(self.lesson.pages))
        self.place.setText(f"{self.index + 1} of {len(self.lesson.pages)}")

    def _space_paragraphs(self) -> None:
        """Qt derives the spacing from a size in points, and our fonts are sized in pixels."""
        cursor, spacing = QTextCursor(self.text.document()), QTextBlockFormat()
        spacing.setBottomMargin(10)
        cursor.select(QTextCursor.SelectionType.Document)
        cursor.mergeBlockFormat(spacing)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        """The largest type at which the page fits: with only a clicker, nobody can scroll."""
        document = self.text.document()
        largest = round(self.session.theme.type_size * max(15, self.window().height() / 58))
        for pixels in range(largest, SMALLEST_TYPE - 1, -1):
            document.setDefaultFont(font(pixels))
            document.setTextWidth(self.text.maximumViewportSize().width())
            if document.size().height() <= self.text.maximumViewportSize().height():
                break
