"""Every colour and font. A colour is an integer, 0xAARRGGBB, so that arrays of them go straight to pixels."""

from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import Any

import numpy as np
from PySide6.QtGui import QColor, QFont, QFontDatabase

from asnviz.catalog import RESOURCES

FAMILY = "Asnviz Sans"  # DejaVu Sans with its accents mended; see the licence beside it
BLACK, WHITE = 0xFF000000, 0xFFFFFFFF
# Okabe and Ito's colour-blind-safe six, then three of Paul Tol's.
ELEMENTS = (0xFF0072B2, 0xFFD55E00, 0xFF009E73, 0xFFC2629A, 0xFFDB9400, 0xFF4B3CA7, 0xFF3BA3DD, 0xFF882255, 0xFF8A8A2A)


def mix(first: Any, second: Any, share: Any) -> Any:
    """The opaque colour ``share`` of the way from one to the other. Takes integers or arrays."""
    if isinstance(share, float) and isinstance(first, int) and isinstance(second, int):
        weight: Any = round(share * 256)
    else:
        weight = (np.minimum(np.maximum(share, 0), 1) * 256).astype(np.uint32)
    red_blue = ((first & 0xFF00FF) * (256 - weight) + (second & 0xFF00FF) * weight) >> 8
    green = ((first & 0xFF00) * (256 - weight) + (second & 0xFF00) * weight) >> 8
    return BLACK | red_blue & 0xFF00FF | green & 0xFF00


def faded(colour: Any, opacity: Any) -> Any:
    if isinstance(opacity, float):
        return colour & 0xFFFFFF | round(255 * opacity) << 24
    return colour & 0xFFFFFF | (np.minimum(np.maximum(opacity, 0), 1) * 255).astype(np.uint32) << 24


@dataclass(frozen=True)
class Theme:
    page: int = 0xFFECEFF3
    card: int = WHITE
    ink: int = 0xFF1B2430
    muted: int = 0xFF566170
    rule: int = 0xFFCBD2DB
    accent: int = 0xFF0B63B6
    danger: int = 0xFFC62828
    warm: int = 0xFFEE9A2B  # hills, positive values and pushes to the right
    cool: int = 0xFF3D8FD1
    elements: tuple[int, ...] = ELEMENTS
    type_size: float = 1.0
    line_weight: float = 1.0
    ink_only: bool = False  # a pen plotter: no shading

    def element(self, j: int) -> int:
        return self.elements[j % len(self.elements)]

    def element_colours(self, count: int) -> np.ndarray:
        return np.array(self.elements, np.uint32)[np.arange(count) % len(self.elements)]

    def signed(self, values: np.ndarray, strength: float = 1.0) -> np.ndarray:
        """Cool through the background to warm, for values from -1 to 1."""
        ends = np.where(values > 0, self.warm, self.cool).astype(np.uint32)
        return mix(self.card, ends, np.minimum(np.abs(values), 1) * strength)

    def for_projector(self) -> "Theme":
        ink = BLACK if self.card == WHITE else WHITE
        muted, rule = mix(self.muted, ink, 0.6), mix(self.rule, ink, 0.25)
        return replace(self, ink=ink, muted=muted, rule=rule, type_size=1.4, line_weight=1.25)


LIGHT = Theme()
DARK = Theme(
    page=0xFF0F1318, card=0xFF1B212A, ink=0xFFEDF1F6, muted=0xFFA7B1BF, rule=0xFF3F4958, accent=0xFF62AEF5,
    danger=0xFFFF7B72, elements=tuple(mix(colour, WHITE, 0.32) for colour in ELEMENTS),
)  # fmt: skip
STYLES = {
    "slide": replace(LIGHT, page=WHITE, type_size=1.15, line_weight=1.1),
    "print": replace(LIGHT, page=WHITE, ink=BLACK, muted=0xFF333333, type_size=0.9, line_weight=0.8),
    "1982": Theme(
        WHITE, WHITE, BLACK, BLACK, 0xFF777777, BLACK, BLACK, BLACK, 0xFF888888, (BLACK,), 1.0, 0.7, ink_only=True
    ),
}


@cache
def load_fonts() -> None:
    """Ours, so that text measures the same on every machine, and exists on one with no fonts."""
    for path in (RESOURCES / "fonts").glob("*.ttf"):
        QFontDatabase.addApplicationFont(str(path))


@lru_cache(maxsize=512)
def font(pixels: int, bold: bool = False) -> QFont:
    chosen = QFont(FAMILY)
    chosen.setPixelSize(max(pixels, 1))
    chosen.setBold(bold)
    chosen.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    chosen.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    return chosen


@lru_cache(maxsize=4096)
def qcolor(colour: int) -> QColor:
    return QColor.fromRgba(colour)
