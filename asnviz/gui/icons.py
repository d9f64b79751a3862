"""The few icons that the window uses."""

from functools import cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QIcon, QPainter, QPixmap

from asnviz.panels.theme import qcolor

PIXELS = 64
# Material Design Icons' names and code points. We ship just these: a whole icon library is slow to load.
GLYPHS = {
    "restart": 0xF0709,
    "dice-5-outline": 0xF114E,
    "step-backward": 0xF04D5,
    "step-forward": 0xF04D7,
    "pin-outline": 0xF0931,
    "school-outline": 0xF1180,
    "skip-next": 0xF04AD,
    "hand-back-right-outline": 0xF182D,
    "ghost-outline": 0xF165D,
    "export-variant": 0xF0B93,
    "projector-screen-outline": 0xF1724,
    "pause-octagon-outline": 0xF03E8,
    "pause": 0xF03E4,
    "play": 0xF040A,
    "dots-horizontal": 0xF01D8,
    "arrow-expand": 0xF0616,
}


@cache
def icon(name: str, colour: int) -> QIcon:
    picture, font = QPixmap(PIXELS, PIXELS), QFont("Asnviz Icons")
    picture.fill(Qt.GlobalColor.transparent)
    font.setPixelSize(PIXELS * 15 // 16)
    with QPainter(picture) as painter:
        painter.setFont(font)
        painter.setPen(qcolor(colour))
        painter.drawText(picture.rect(), Qt.AlignmentFlag.AlignCenter, chr(GLYPHS[name]))
    return QIcon(picture)
