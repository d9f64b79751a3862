"""The same dashboards in matplotlib, written as well as is usual: artists are made once and then updated."""

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from mpl_toolkits.mplot3d.art3d import Poly3DCollection

from asnviz.cartpole import measures, regions
from asnviz.core import records
from asnviz.plane import kernel


def blank():
    figure = Figure((19.2, 10.8), dpi=100)
    FigureCanvasAgg(figure)
    return figure


def plane(frame):
    figure, arrows_at, mesh = blank(), np.linspace(0, 10, 11), np.linspace(0, 10, 16)
    field = figure.add_axes((0.03, 0.1, 0.38, 0.8), title="Expected action", xlabel="x1", ylabel="x2")
    fine = np.linspace(0, 10, 90)
    z = kernel.payoff_at(frame.constants, fine, fine).T
    field.imshow(z, extent=(0, 10, 0, 10), origin="lower", alpha=0.4)
    field.contour(fine, fine, z, 10)
    arrows = field.quiver(*np.meshgrid(arrows_at, arrows_at), *np.ones((2, 11, 11)), scale=20)
    (trace,) = field.plot([], [])
    surfaces = []
    for j in range(9):
        axes = figure.add_axes((0.45 + 0.18 * (j % 3), 0.83 - 0.16 * (j // 3), 0.17, 0.16), projection="3d")
        axes.set(xlim=(0, 10), ylim=(0, 10), zlim=(0, 3), title=str(j + 1))
        axes.set_axis_off()  # ours have no ticks either
        surfaces.append(Poly3DCollection([], edgecolor="grey", linewidth=0.5))
        axes.add_collection(surfaces[-1], autolim=False)
    crossbar = figure.add_axes((0.46, 0.06, 0.33, 0.38), title="Weights", xticks=range(16), yticks=range(9))
    circles = crossbar.scatter(*np.meshgrid(range(16), range(9)), edgecolor="black")
    curve = figure.add_axes((0.84, 0.06, 0.14, 0.38), title="Uphill", xlim=(0, 10_000), ylim=(0, 1))
    (uphill,) = curve.plot([], [])

    def draw(frame):
        state = frame.state
        s2 = kernel.respond(state, frame.constants, arrows_at, arrows_at)[1]
        arrows.set_UVC((s2[1] - s2[0]).T, (s2[3] - s2[2]).T)
        trace.set_data(*records.newest(state.path, frame.step, 240)[:, :2].T)
        for surface, r in zip(surfaces, kernel.respond(state, frame.constants, mesh, mesh)[0], strict=True):
            p = np.stack([*np.meshgrid(mesh, mesh, indexing="ij"), r], -1)
            surface.set_verts(np.stack([p[:-1, :-1], p[1:, :-1], p[1:, 1:], p[:-1, 1:]], 2).reshape(-1, 4, 3))
            surface.set_array(r[:-1, :-1].ravel())
        weights = np.hstack([state.w1[:, :9].T, state.w2[:9]]).ravel()
        circles.set(sizes=400 * np.minimum(weights**2, 1), facecolor=np.where(weights > 0, "white", "black"))
        uphill.set_data(frame.curve["step"], frame.curve["uphill_share"])
        figure.canvas.draw()

    return draw


def cartpole(frame):
    figure = blank()
    track = figure.add_axes((0.04, 0.72, 0.42, 0.23), title="Cart and pole", xlim=(-2.7, 2.7), ylim=(0, 1.3), yticks=[])
    cart, (pole,) = track.add_patch(Rectangle((0, 0), 0.5, 0.2)), track.plot([], [], linewidth=6)
    strips = [
        figure.add_axes(
            (0.04 + 0.23 * (n % 2), 0.56 - 0.15 * (n // 2), 0.19, 0.1), title=name, xlim=(0, 256), ylim=(-1, 1)
        )
        for n, name in enumerate(("angle", "prediction", "position", "reinforcement"))
    ]
    lines = [axes.plot([], [])[0] for axes in strips]
    lengths = figure.add_axes((0.04, 0.2, 0.42, 0.14), title="Trials", yscale="log", xlim=(0, 100), ylim=(1, 1e6))
    lengths.minorticks_off()
    (trials,) = lengths.plot([], [], "o-")
    (nodes,) = figure.add_axes((0.04, 0.05, 0.42, 0.1), xlim=(0, 100), ylim=(0, 500), xlabel="trial").plot([], [])
    cut = figure.add_axes((0.53, 0.45, 0.44, 0.5), title="Regions", xlim=(-0.21, 0.21), ylim=(-1.5, 1.5))
    cells, (path,) = cut.add_collection(PolyCollection([], edgecolor="grey")), cut.plot([], [])
    row, column = np.divmod(np.arange(frame.state.nodes), 48)
    grids = [
        figure.add_axes((0.53, bottom, 0.44, 0.15), title=name, xticks=[], yticks=[]).scatter(
            column, row, edgecolor="k"
        )
        for bottom, name in ((0.23, "ACE"), (0.04, "ASE"))
    ]

    def draw(frame):
        state = frame.state
        x, _, th, _ = state.x
        cart.set_x(x - 0.25)
        pole.set_data([x, x + np.sin(th)], [0.2, 0.2 + np.cos(th)])
        recent = records.newest(state.recent, frame.step)
        for line, which in zip(lines, (2, 4, 0, 5), strict=True):
            line.set_data(range(len(recent)), recent[:, which])
        trials.set_data(frame.curve["trial"], frame.curve["trial_steps"])
        nodes.set_data(frame.curve["trial"], frame.curve["nodes"])
        found, weights = regions.cells(state, frame.constants, regions.Slice(2, 3, state.x)), measures.weights(state)
        cells.set(verts=found.corners, array=np.sign(weights.w[found.nodes]))
        path.set_data(*recent[-40:, 2:4].T)
        for grid, values in zip(grids, (weights.v[: len(row)], weights.w[: len(row)]), strict=True):
            grid.set(sizes=80 * np.minimum(values**2, 1), facecolor=np.where(values > 0, "white", "black"))
        figure.canvas.draw()

    return draw
