"""A study's curves: the mean of the runs that have ended, and their spread."""

from collections.abc import Hashable
from typing import Any, NamedTuple

import numpy as np

from asnviz.core.study import Member
from asnviz.core.summary import Group, binned
from asnviz.panels import marks
from asnviz.panels.axes import Axes, Scale, rounded_up
from asnviz.panels.canvas import Box, Canvas
from asnviz.panels.panel import Panel, Scene
from asnviz.panels.theme import faded, mix

BIN = 5  # trials a point, and
SPREAD_EVERY = 25  # trials between deviations, as in the 1995 paper
FAINT_RUNS = 30
DASHES = (None, 0.05, 0.6, 0.25, 1.2)  # so that lines differ in more than colour


class Series(NamedTuple):
    label: str
    x: np.ndarray
    rows: np.ndarray  # (runs, len(x))
    style: int


class StudyPanel(Panel):
    name = "study"
    room = (36.0, 20.0)
    shape = 1.6

    def _column(self, scene: Scene) -> str:
        cart = scene.frame.world.name == "cartpole"
        return "nodes" if cart and scene.view.study_nodes else scene.frame.world.headline

    def _groups(self, scene: Scene) -> list[Group]:
        return scene.study.groups if scene.study else []

    def _series(self, scene: Scene) -> list[Series]:
        """One for each setting; or, as in the 1995 paper, the converged runs and then all."""
        column, groups = self._column(scene), self._groups(scene)
        series = [Series(g.label or "mean", g.x, g.rows[column], n) for n, g in enumerate(groups) if g.members]
        if column == "uphill_share" or len(groups) != 1 or not series:
            return series
        converged = np.array([member.metrics["converged_at"] is not None for member in groups[0].members])
        every = series[0]._replace(label=f"all {len(converged)} runs", style=1)
        some = Series(f"the {converged.sum()} that converged", every.x, every.rows[converged], 0)
        return [some, every] if converged.any() else [every]

    def title(self, scene: Scene) -> str:
        ended, planned = (sum(len(g.members) for g in self._groups(scene)), scene.study.planned if scene.study else 0)
        runs = f"{ended:,} runs" if ended == planned else f"{ended:,} of {planned:,} runs"
        return f"{scene.frame.scenario.title}, {runs}"

    def arrange(self, canvas: Canvas, scene: Scene, box: Box) -> Hashable:
        em, column, groups, p = canvas.em, self._column(scene), self._groups(scene), scene.frame.parameters
        self._drawn = self._series(scene)
        if column == "uphill_share":
            y = Scale(0, 1.0, "share of arrows that point uphill")
        elif column == "nodes":
            most = max([20, *(series.rows.max() for series in self._drawn)])
            step = rounded_up(most / 8)
            y = Scale(0, step * (most // step + 1), "nodes")
        else:
            ceiling = max([p.ceiling, *(series.rows.max() for series in self._drawn)])
            y = Scale(0, 1.12 * ceiling, "trial length (steps)")
        x = Scale(0, groups[0].x[-1] if groups else 1, "step" if column == "uphill_share" else "trial")
        self.axes = Axes(box.inset(4.2 * em, 0.5 * em, 0.8 * em, 6.4 * em), x, y)
        self._legend = Box(box.left, box.bottom - 3.9 * em, box.width, 3.9 * em)
        return object()  # it is redrawn only when a run ends

    def draw_backdrop(self, canvas: Canvas, scene: Scene) -> None:
        theme, column = canvas.theme, self._column(scene)
        self.axes.draw(canvas)
        entries: list[tuple[marks.Swatch | None, str]] = [
            (marks.line_swatch(canvas, theme.element(s.style), DASHES[s.style % len(DASHES)], 2.2), s.label)
            for s in self._drawn
        ]
        if column == "trial_steps":
            entries.append(
                (lambda x, y: marks.rings(canvas, (x, y), 0.4 * canvas.em, theme.ink, canvas.line), "a run converges")
            )
        if entries:
            marks.legend(canvas, self._legend.part(0, 0, 1, 0.62), entries)
        note = "Thin lines: the largest run." if column == "nodes" else "Bands: one standard deviation."
        if column != "uphill_share":
            note = f"Means in bins of {BIN} trials. {note}"
            if scene.frame.parameters.stop_converged:
                note += " Runs stop once converged, and keep their last value."
        canvas.text(
            self._legend.middle[0],
            self._legend.bottom - 0.7 * canvas.em,
            note,
            0.5,
            0.85,
            theme.muted,
            room=self._legend.width,
        )

    def draw(self, canvas: Canvas, scene: Scene) -> None:
        theme, column, axes = canvas.theme, self._column(scene), self.axes
        trials = column != "uphill_share"
        with canvas.clipped(axes.box):
            if len(self._drawn) == 1 and not trials:
                for row in self._drawn[0].rows[:FAINT_RUNS]:
                    canvas.polyline(axes.points(self._drawn[0].x, row), mix(theme.card, theme.ink, 0.14), canvas.line)
            for series in self._drawn:
                colour, dash = theme.element(series.style), DASHES[series.style % len(DASHES)]
                mean = series.rows.mean(axis=0)
                if column == "nodes":
                    self._line(canvas, series.x, series.rows.max(axis=0), BIN, colour, dash, 1.0)
                else:
                    every = SPREAD_EVERY if trials and len(mean) >= 4 * SPREAD_EVERY else 1
                    at = np.unique([0, *range(every - 1, len(mean), every), len(mean) - 1])
                    spread = series.rows[:, at].std(axis=0)
                    upper, lower = (axes.points(series.x[at], mean[at] + sign * spread) for sign in (1, -1))
                    canvas.area(np.concatenate([upper, lower[::-1]]), faded(colour, 0.07 if theme.ink_only else 0.13))
                self._line(canvas, series.x, mean, BIN if trials else 1, colour, dash, 2.2)
            for number, _, (x, y) in self._circles(scene):
                marks.rings(canvas, (x, y), 0.4 * canvas.em, theme.element(number), 1.4 * canvas.line)

    def _line(
        self, canvas: Canvas, x: np.ndarray, y: np.ndarray, size: int, colour: int, dash: float | None, weight: float
    ) -> None:
        points = self.axes.points(binned(x, size), binned(y, size))
        if dash is None:
            canvas.polyline(points, colour, weight * canvas.line)
        else:
            marks.dashed(canvas, points, colour, weight * canvas.line, dash)

    def _circles(self, scene: Scene) -> list[tuple[int, Member, tuple[float, float]]]:
        return [
            (number, member, self.axes.point(member.metrics["converged_at"], 0.95 * self.axes.y.high))
            for number, group in enumerate(self._groups(scene) if self._column(scene) == "trial_steps" else [])
            for member in group.members
            if member.metrics["converged_at"]
        ]

    def member_at(self, scene: Scene, x: float, y: float) -> Member | None:
        """The run whose circle, or else whose curve, passes nearest."""
        if not self.axes.box.holds(x, y):
            return None
        for _, member, (cx, cy) in self._circles(scene):
            if np.hypot(cx - x, cy - y) < 9:
                return member
        along, value = self.axes.data(x, y)
        gaps = [
            (abs(row[np.abs(group.x - along).argmin()] - value), member.number, member)
            for group in self._groups(scene)
            for member, row in zip(group.members[:FAINT_RUNS], group.rows.get(self._column(scene), ()), strict=False)
        ]
        return min(gaps)[2] if gaps else None

    def tooltip(self, scene: Scene, x: float, y: float) -> str:
        member = self.member_at(scene, x, y)
        return f"Seed {member.scenario.seed}. Click to open it." if member else ""

    def table(self, scene: Scene) -> dict[str, Any]:
        series, column = self._series(scene), self._column(scene)
        columns: dict[str, list[Any]] = {
            name: [] for name in ("runs", "step" if column == "uphill_share" else "trial", "mean", "sd", "max")
        }
        for s in series:
            parts: tuple[Any, ...] = (
                [s.label] * len(s.x),
                s.x,
                s.rows.mean(axis=0),
                s.rows.std(axis=0),
                s.rows.max(axis=0),
            )
            for values, part in zip(columns.values(), parts, strict=True):
                values.extend(part)
        return columns
