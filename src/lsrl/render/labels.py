"""Where to write each point's label so that it hides as little as possible."""

from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from lsrl.render.scene import Layer, Point, Shades, Spots, Strokes
from lsrl.stats.transforms import Floats

# Right, left, above, below, then the corners; near the point first, then farther off.
_DIRECTIONS = ((1, 0), (-1, 0), (0, -1), (0, 1), (1, -1), (-1, -1), (1, 1), (-1, 1))
_REACHES = (1, 2.4, 4)
_ACROSS, _DOWN, _REACH = np.array([(*d, reach) for reach in _REACHES for d in _DIRECTIONS]).T
_SIDEWAYS = np.where(_DOWN == 0, 1, 0.5)
_PREFERENCE = 4 * (_REACH - 1) + 0.05 * np.arange(len(_REACH))

_DOT_COST = 20.0
_LINE_COST = 2.0
_LINE_SAMPLES = 80
_MOST_LABELS = 60


class Room(NamedTuple):
    """The plot and its lettering, in the renderer's units, measured from the top left."""

    width: float
    height: float
    line_height: float
    gap: Point
    """From a dot's centre to its label, across and down."""
    clearance: float
    """How near a dot's centre may come to a label before the label hides it."""


class Label(NamedTuple):
    text: str
    left: float
    top: float
    width: float
    anchor: Point
    is_far: bool
    """It needs a line to its point."""
    hides_dots: bool
    layer: Layer


def place_labels(layers: list[Layer], room: Room, measure: Callable[[str], float]) -> list[Label]:
    """Give each label the cheapest free place around its dot. One with no place is left out."""
    wanted = [
        (text, (x * room.width, (1 - y) * room.height), layer)
        for layer in layers
        if isinstance(spots := layer.shapes, Spots) and spots.labels
        for text, x, y in zip(spots.labels, spots.x.tolist(), spots.y.tolist(), strict=True)
        if text
    ]
    if not wanted:
        return []
    x, y, costs = _obstacles(layers)
    x, y = x * room.width, (1 - y) * room.height
    height = room.line_height
    placed: list[Label] = []
    for text, anchor, layer in wanted[:_MOST_LABELS]:
        width = measure(text)
        lefts, tops = _candidates(anchor, width, room)
        covers = (abs(x - (lefts + width / 2)[:, None]) < width / 2 + room.clearance) & (
            abs(y - (tops + height / 2)[:, None]) < height / 2 + room.clearance
        )
        cost = _PREFERENCE + covers @ costs + _crossings(x - anchor[0], y - anchor[1], room) @ costs
        cost[(lefts < 0) | (lefts + width > room.width)] = np.inf
        cost[(tops < 0) | (tops + height > room.height)] = np.inf
        for other in placed:
            apart = abs(lefts + width / 2 - other.left - other.width / 2) - room.gap[0] / 2
            cost[(apart < (width + other.width) / 2) & (abs(tops - other.top) < height)] = np.inf
        best = int(cost.argmin())
        if cost[best] < np.inf:
            hides_dots = bool((costs[covers[best]] == _DOT_COST).any())
            left, top, is_far = float(lefts[best]), float(tops[best]), bool(_REACH[best] > 1)
            placed.append(Label(text, left, top, width, anchor, is_far, hides_dots, layer))
    return placed


def _candidates(anchor: Point, width: float, room: Room) -> tuple[Floats, Floats]:
    gap_across = room.gap[0] * _REACH * _SIDEWAYS
    lefts = anchor[0] + _ACROSS * (gap_across + width / 2) - width / 2
    tops = anchor[1] + _DOWN * (room.gap[1] * _REACH + room.line_height / 2) - room.line_height / 2
    # A label above or below its dot may slide sideways to stay inside the plot.
    return np.where(_ACROSS == 0, np.clip(lefts, 0, room.width - width), lefts), tops


def _crossings(x: Floats, y: Floats, room: Room) -> Floats:
    """Which obstacles, measured from a dot, lie half way along the line to each far label."""
    across = room.gap[0] * _REACH * _SIDEWAYS * _ACROSS / 2
    down = room.gap[1] * _REACH * _DOWN / 2
    is_near = (
        np.hypot(x - across[:, None], y - down[:, None]) < room.clearance * _REACH[:, None] / 2
    )
    crossings: Floats = is_near * (_REACH[:, None] > 1) * (np.hypot(x, y) > room.clearance) / 2
    return crossings


def _obstacles(layers: list[Layer]) -> tuple[Floats, Floats, Floats]:
    """Points that stand for everything drawn, each with the cost of covering it."""
    found: list[tuple[Floats, Floats, float]] = []
    for _, _, shapes in layers:
        if isinstance(shapes, Spots):
            found.append((shapes.x, shapes.y, _DOT_COST))
        elif isinstance(shapes, Strokes) and len(shapes.paths) < 5:
            found += [(*_along(path), _LINE_COST) for path in shapes.paths]
        elif isinstance(shapes, Shades):
            rows, columns = np.nonzero(shapes.levels)
            found.append((shapes.x_edges[columns], shapes.y_edges[rows], _LINE_COST))
    costs = [np.full(len(x), cost) for x, _, cost in found]
    x, y = (np.concatenate([part[axis] for part in found]) for axis in (0, 1))
    return x, y, np.concatenate(costs)


def _along(path: list[Point]) -> tuple[Floats, Floats]:
    lengths = np.cumsum([0, *(abs(complex(*a) - complex(*b)) for a, b in pairwise(path))])
    evenly = np.linspace(0, lengths[-1], _LINE_SAMPLES)
    x, y = zip(*path, strict=True)
    return np.interp(evenly, lengths, x), np.interp(evenly, lengths, y)
