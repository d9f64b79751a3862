"""Our drawings of Anderson's block diagrams, and of the appendix's proof."""

from collections.abc import Hashable
from typing import Any

import numpy as np

from asnviz.panels import marks
from asnviz.panels.axes import Axes, Scale
from asnviz.panels.canvas import Box, Canvas
from asnviz.panels.panel import Panel, Scene
from asnviz.panels.theme import mix
from asnviz.plane import measures

SKETCHES = {  # the title, the blocks from input to output, and the signals before, between and after them
    "system": ("A reinforcement learning system", ["Adaptive map from situation to action"], ["situation", "action"]),
    "encoder": (
        "With a feature encoder",
        ["Adaptive feature encoder", "Adaptive map from features to action"],
        ["situation", "features", "action"],
    ),
    "layers": (
        "Two layers of adaptive elements",
        ["Layer 1: learns features", "Layer 2: learns actions"],
        ["x₁, x₂", "r₁ … r₉", "u₁, u₂"],
    ),
}
PROOF_POINTS = np.array([(2.5, 7.5), (2.5, 2.5), (7.5, 7.5), (7.5, 2.5)])


def _proof_actions(scene: Scene) -> np.ndarray:
    return np.array([measures.action_at(scene.frame.state, scene.frame.constants, *point) for point in PROOF_POINTS])


class SketchPanel(Panel):
    name = "diagram"
    room = (40.0, 20.0)
    shape = 1.9

    def title(self, scene: Scene) -> str:
        return "Why one layer cannot do it" if scene.view.sketch == "proof" else SKETCHES[scene.view.sketch][0]

    def arrange(self, canvas: Canvas, scene: Scene, box: Box) -> Hashable:
        em, self._box = canvas.em, box
        scales = [Scale(0, 10, label, ticks=(0, 5, 10)) for label in ("x₁", "x₂")]
        cells = (box.part(n / 3, 0, 1 / 3, 1).inset(3 * em, 1.8 * em, 0.3 * em, 5.5 * em) for n in range(3))
        self._squares = [Axes(cell.square(), *scales) for cell in cells]
        return scene.view.sketch

    def draw_backdrop(self, canvas: Canvas, scene: Scene) -> None:
        if scene.view.sketch != "proof":
            self._draw_blocks(canvas, *SKETCHES[scene.view.sketch][1:])
            return
        em, box = canvas.em, self._box
        for axes, name in zip(self._squares, ("(a) the actions", "(b) their dx₁", "(c) their dx₂"), strict=True):
            axes.draw(canvas)
            canvas.text(axes.box.middle[0], axes.box.top - em, name)
        text = (
            "A weighted sum of the inputs is f(x₁) + g(x₂), so its values on the two diagonals add up alike. "
            "The task needs dx₂ up on one diagonal and down on the other."
        )
        canvas.paragraph(Box(box.left, self._squares[0].box.bottom + 2.8 * em, box.width, 2.8 * em), text, 0.95)

    def draw(self, canvas: Canvas, scene: Scene) -> None:
        if scene.view.sketch != "proof":
            return
        ways = np.sign(_proof_actions(scene))
        for axes, kept in zip(self._squares, ((1, 1), (1, 0), (0, 1)), strict=True):
            at, tips = axes.points(*PROOF_POINTS.T), axes.points(*(PROOF_POINTS + 1.7 * ways * kept).T)
            marks.arrows(canvas, at, tips, canvas.theme.accent, 3 * canvas.line)
            canvas.discs(at, 0.3 * canvas.em, canvas.theme.ink)
            for number, ((x, y), way) in enumerate(zip(at, ways * kept, strict=True)):
                away = (-way[0] or -1, way[1] or 1)
                canvas.text(x + 0.9 * canvas.em * away[0], y + 0.8 * canvas.em * away[1], "p" + "₁₂₃₄"[number])

    def _draw_blocks(self, canvas: Canvas, names: list[str], signals: list[str]) -> None:
        theme, em, box, wire = canvas.theme, canvas.em, self._box, 1.6 * canvas.line
        system, world, critic = (
            box.part(0.11, 0.3, 0.78, 0.68),
            box.part(0.36, 0.02, 0.28, 0.17),
            box.part(0.2, 0.77, 0.15, 0.15),
        )
        lefts = (0.2, 0.58) if len(names) == 2 else (0.36,)
        blocks = [box.part(left, 0.4, 0.22 if len(names) == 2 else 0.28, 0.24) for left in lefts]
        left, right, level, top = (
            box.left + 0.04 * box.width,
            box.right - 0.04 * box.width,
            blocks[0].middle[1],
            world.middle[1],
        )
        marks.dashed(canvas, marks.outline(system), theme.muted, canvas.line)
        canvas.text(system.right - 0.5 * em, system.bottom - 0.9 * em, "the learning system", 1, 0.9, theme.muted)
        marks.route(canvas, [(world.left, top), (left, top), (left, level), (blocks[0].left, level)], theme.ink, wire)
        marks.route(
            canvas, [(blocks[-1].right, level), (right, level), (right, top), (world.right, top)], theme.ink, wire
        )
        fork = box.left + 0.15 * box.width
        marks.route(canvas, [(fork, level), (fork, critic.middle[1]), (critic.left, critic.middle[1])], theme.ink, wire)
        canvas.text((left + world.left) / 2, top - 0.9 * em, signals[0])
        canvas.text((right + world.right) / 2, top - 0.9 * em, signals[-1])
        if len(blocks) == 2:
            marks.route(canvas, [(blocks[0].right, level), (blocks[1].left, level)], theme.ink, wire)
            canvas.text((blocks[0].right + blocks[1].left) / 2, level - 0.9 * em, signals[1])
        for block in blocks:
            x = max(block.middle[0], critic.right + 0.045 * box.width)
            marks.route(
                canvas, [(critic.right, critic.middle[1]), (x, critic.middle[1]), (x, block.bottom)], theme.accent, wire
            )
        canvas.text(critic.right + 0.075 * box.width, critic.middle[1] + 0.9 * em, "payoff z", colour=theme.accent)
        tint = theme.card if theme.ink_only else mix(theme.card, theme.accent, 0.1)
        for block, name in zip([world, critic, *blocks], ["Environment", "Critic", *names], strict=True):
            canvas.rectangle(block, tint if block in blocks else theme.card, theme.ink, 0.4 * em)
            canvas.paragraph(block.inset(0.4 * em, 0, 0.4 * em), name)

    def table(self, scene: Scene) -> dict[str, Any]:
        if scene.view.sketch != "proof":
            return super().table(scene)
        return dict(zip(("x1", "x2", "dx1", "dx2"), (*PROOF_POINTS.T, *_proof_actions(scene).T), strict=True))
