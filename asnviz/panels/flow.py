"""The decoder, ASE, ACE and cart as a live block diagram."""

import math
from collections.abc import Hashable
from functools import lru_cache
from typing import Any

import numpy as np

from asnviz.cartpole import explain, measures
from asnviz.cartpole.kernel import BOX_COUNT
from asnviz.core.notation import figure
from asnviz.panels import marks
from asnviz.panels.canvas import Box, Canvas
from asnviz.panels.panel import Panel, Scene
from asnviz.panels.theme import faded, mix

LIT_BY_PHASE = {
    explain.DECODE: ("decoder",),
    explain.ACT: ("ase",),
    explain.MOVE: ("cart",),
    explain.JUDGE: ("ace",),
    explain.LEARN: ("ase", "ace"),
}


@lru_cache(maxsize=4)
def _grid(box: Box, count: int) -> tuple[np.ndarray, float]:
    """A centre for each node, and their spacing. Room grows by doubling, so that nodes seldom move."""
    room = count if count == BOX_COUNT else max(32, 1 << (count - 1).bit_length())
    rows = max(range(1, 65), key=lambda rows: min(box.height / rows, box.width / math.ceil(room / rows)))
    columns = math.ceil(room / rows)
    row, column = np.divmod(np.arange(count), columns)
    at = np.column_stack([box.left + (column + 0.5) * box.width / columns, box.top + (row + 0.5) * box.height / rows])
    return at, min(box.height / rows, box.width / columns)


class FlowPanel(Panel):
    name = "diagram"
    room = (35.0, 16.0)
    calm = True
    shape = 1.9

    def title(self, scene: Scene) -> str:
        return "Signal flow"

    def arrange(self, canvas: Canvas, scene: Scene, box: Box) -> Hashable:
        em = canvas.em
        self._legend = Box(box.left, box.bottom - 1.3 * em, box.width, 1.3 * em)
        self._return_y = box.bottom - 2.0 * em
        body = box.inset(bottom=2.8 * em)
        middle = body.inset(7.0 * em, 0, 8.2 * em)
        tall = (middle.height - 1.6 * em) / 2
        ase = Box(middle.left, middle.bottom - tall, middle.width, tall)
        self._blocks = {
            "decoder": Box(body.left, body.middle[1] - 1.6 * em, 5.2 * em, 3.2 * em),
            "ace": Box(middle.left, middle.top, middle.width, tall),
            "ase": ase,
            "cart": Box(body.right - 4.6 * em, ase.middle[1] - 1.5 * em, 4.6 * em, 3.0 * em),
        }
        p = scene.frame.parameters
        self._w_scale = p.clip or max(p.alpha, 1e-9) / 4
        return self._w_scale, p.critic

    def draw_backdrop(self, canvas: Canvas, scene: Scene) -> None:
        theme, em = canvas.theme, canvas.em
        decoder, ace, ase, cart = self._blocks.values()
        wire = 1.3 * canvas.line
        for block in (ace, ase):
            fork = decoder.right + 0.6 * em
            path = [(decoder.right, decoder.middle[1]), (fork, decoder.middle[1]), (fork, block.middle[1])]
            marks.route(canvas, [*path, (block.left, block.middle[1])], theme.muted, wire)
        y = self._return_y
        back = [
            (cart.middle[0], cart.bottom),
            (cart.middle[0], y),
            (decoder.middle[0], y),
            (decoder.middle[0], decoder.bottom),
        ]
        marks.route(canvas, back, theme.muted, wire)
        canvas.text(ase.middle[0], y, "state: x, ẋ, θ, θ̇", size=0.85, colour=theme.muted, backing=theme.card)
        marks.route(canvas, [(ase.right, ase.middle[1]), (cart.left, ase.middle[1])], theme.muted, wire)
        for block in self._blocks.values():
            canvas.rectangle(block, theme.card, theme.muted, 0.4 * em)
        canvas.text(decoder.middle[0], decoder.top + em, "Decoder", size=0.95, bold=True, room=decoder.width - 0.3 * em)
        canvas.paragraph(cart.inset(0.2 * em, 0, 0.2 * em), "Cart and pole", 0.9)
        for block, name, symbol in ((ace, "ACE", "v" if scene.frame.parameters.critic else "off"), (ase, "ASE", "w")):
            canvas.text(block.left + 1.5 * em, block.middle[1] - 0.55 * em, name, size=0.95, bold=True)
            canvas.text(block.left + 1.5 * em, block.middle[1] + 0.6 * em, symbol, size=0.9, colour=theme.muted)

        entries = [
            *marks.weight_entries(canvas, 0.45 * em),
            (marks.colour_swatch(canvas, self._tint(canvas, False, 1.0)), "trace"),
        ]
        marks.legend(canvas, self._legend, [*entries, (None, f"full size: v = 1, w = {self._w_scale:g}")], 1.4)

    def _tint(self, canvas: Canvas, failed: bool, trace: Any) -> Any:
        theme = canvas.theme
        return mix(theme.card, theme.danger if failed else theme.warm, (0.35 if theme.ink_only else 0.8) * trace**0.35)

    def _cells(self, name: str, count: int, em: float) -> tuple[np.ndarray, float]:
        return _grid(self._blocks[name].inset(3.0 * em, 0.25 * em, 0.3 * em, 0.25 * em), count)

    def draw(self, canvas: Canvas, scene: Scene) -> None:
        theme, em, s = canvas.theme, canvas.em, scene.frame.state
        decoder, ace, ase, cart = self._blocks.values()
        failed = bool(measures.is_failure(s["ended"]))
        weights = measures.weights(s)
        for name in LIT_BY_PHASE.get(scene.view.phase, ()):
            canvas.rectangle(self._blocks[name], faded(theme.accent, 0.1), theme.accent, 0.4 * em, 3 * canvas.line)
        self._em = em
        for name, values, traces in (("ace", weights.v, weights.xbar), ("ase", weights.w / self._w_scale, weights.e)):
            at, pitch = self._cells(name, len(values), em)
            live = np.abs(traces) > 1e-3
            tints = self._tint(canvas, failed, np.minimum(np.abs(traces[live]), 1))
            canvas.polygons(at[live, None] + pitch / 2 * np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]), tints, tints)
            canvas.discs(at[np.abs(values) < 0.2], min(0.8 * canvas.line, pitch / 5), theme.rule)
            marks.weights(canvas, at, values, 0.48 * pitch, theme.ink)
            if s["acted"] >= 0 and scene.frame.step:
                x, y = at[s["acted"]] - pitch / 2
                canvas.polyline(marks.outline(Box(x, y, pitch, pitch)), theme.accent, 1.5 * canvas.line)

        colour = theme.danger if failed else theme.muted
        alarm = [(cart.middle[0], cart.top), (cart.middle[0], ace.middle[1]), (ace.right, ace.middle[1])]
        marks.route(canvas, alarm, colour, (3 if failed else 1.3) * canvas.line)
        canvas.text(
            ace.right + 3.6 * em,
            ace.middle[1] - 0.85 * em,
            "failure: −1" if failed else "no failure",
            0.5,
            0.85,
            colour,
            failed,
        )
        colour = theme.danger if s["rhat"] < -0.05 else theme.muted
        x, strength = ace.middle[0] - 3 * em, min(abs(s["rhat"]), 1)
        marks.route(canvas, [(x, ace.bottom), (x, ase.top)], colour, (1.3 + 1.7 * strength) * canvas.line)
        canvas.text(x + 0.8 * em, ase.top - 0.8 * em, f"r̂ = {figure(s['rhat'], '+.3f')}", 0, 0.9, colour)
        if scene.frame.step and s["acted"] >= 0:
            noun = "box" if scene.frame.parameters.decoder == "boxes" else "node"
            canvas.text(
                decoder.middle[0], decoder.bottom - 0.9 * em, f"{noun} {s['acted'] + 1}", size=0.85, colour=theme.accent
            )
            canvas.text(
                (ase.right + cart.left) / 2, ase.middle[1] - 0.9 * em, "right" if s["y"] > 0 else "left", size=0.85
            )

    def tooltip(self, scene: Scene, x: float, y: float) -> str:
        weights = measures.weights(scene.frame.state)
        for name, symbol, values in (("ace", "v", weights.v), ("ase", "w", weights.w)):
            at, pitch = self._cells(name, len(values), self._em)
            for j in np.flatnonzero(np.abs(at - (x, y)).max(axis=1) <= pitch / 2):
                return f"Region {j + 1}: {symbol} = {figure(values[j])}"
        return ""

    def table(self, scene: Scene) -> dict[str, Any]:
        weights = measures.weights(scene.frame.state)
        return {"node": np.arange(len(weights.w)) + 1} | weights._asdict()
