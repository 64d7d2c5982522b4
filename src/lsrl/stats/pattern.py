"""The verdict on a residual plot: none, curved, fanning, clusters or unclear."""

import math
from dataclasses import dataclass, field, replace
from typing import Literal

import numpy as np

from lsrl.stats import cutoffs, fans
from lsrl.stats.accounts import Scores, log_mean_exp, score
from lsrl.stats.bends import Shapes, choose_shapes
from lsrl.stats.clusters import Along, Split, find_split
from lsrl.stats.residual_plot import ResidualPlot, Trace
from lsrl.stats.sample import Sample
from lsrl.stats.transforms import Floats

Verdict = Literal["none", "curved", "fanning", "clusters", "unclear"]
Reason = Literal["no_data", "few_points", "few_x", "few_y", "exact"]
BendShape = Literal["u", "arch", "s", "wave"]

_IS_FAN = fans.RATIOS >= cutoffs.SMALLEST_FAN
_FINEST_SCATTER = 0.02


@dataclass(frozen=True, slots=True)
class Bend:
    shape: BendShape
    size: float
    """The bend's root mean square, in SDs of the scatter around it."""
    log_odds: float
    """How much better a bend accounts for the residuals than anything straight does."""


@dataclass(frozen=True, slots=True)
class Fan:
    grows: bool
    ratio: float
    """The residuals' SD in the wider half of the x values, over that in the narrower half."""
    log_odds: float


@dataclass(frozen=True, slots=True)
class Cluster:
    share: float
    x_span: tuple[float, float]
    residual_span: tuple[float, float]


@dataclass(frozen=True, slots=True)
class Clusters:
    along: Along
    separation: float
    """The distance between the nearest two groups, in within-group SDs."""
    groups: tuple[Cluster, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class Pattern:
    """What a residual plot shows, with the evidence for each finding."""

    verdict: Verdict
    second: Verdict | None = None
    reason: Reason | None = None
    """Why the plot was not judged in the usual way."""
    bend: Bend | None = None
    fan: Fan | None = None
    clusters: Clusters | None = None
    departure: float = math.inf
    """How far the plot is from even, normal scatter, in log likelihood per point; 0 is healthy."""
    trace: Trace | None = field(default=None, repr=False, compare=False)

    def has(self, finding: Verdict) -> bool:
        return finding in (self.verdict, self.second)


def find_pattern(sample: Sample | None) -> Pattern:
    """Judge the residual plot. A pattern must be unlikely by chance and large enough to matter."""
    if sample is None:
        return Pattern(verdict="unclear", reason="no_data")
    if sample.n < cutoffs.FEWEST_FOR_A_PATTERN:
        return Pattern(verdict="unclear", reason="few_points")
    plot = ResidualPlot(sample.thinned(cutoffs.MOST_JUDGED), sample.facts)
    if plot.x_levels < 3:
        return Pattern(verdict="unclear", reason="few_x")
    if plot.is_flat:
        return Pattern(verdict="none", reason="exact", departure=0.0)
    if plot.y_levels < 3:
        return Pattern(verdict="unclear", reason="few_y")
    pattern = _judge(plot)
    if pattern.verdict == "none" and sample.n < cutoffs.FEWEST_FOR_NO_PATTERN:
        return replace(pattern, verdict="unclear", reason="few_points")
    return pattern


@dataclass(frozen=True, slots=True)
class _Center:
    """The line, or the line with a bend, and its log odds with even spread and with a fan."""

    shapes: list[int]
    scores: Scores
    even: float
    fanned: float

    @property
    def best(self) -> float:
        return max(self.even, self.fanned)

    @property
    def profile(self) -> int:
        if self.even >= self.fanned:
            return 0
        return int(np.where(_IS_FAN, self.scores.log_likelihood, -np.inf).argmax())


def _judge(plot: ResidualPlot) -> Pattern:
    split = find_split(plot.standardized(), plot.grain(), plot.x_is_designed)
    columns = np.vstack([np.ones(plot.n), plot.u, *_memberships(split, plot.n)])
    basis = _orthonormal(columns)
    residuals = plot.e - (basis @ plot.e) @ basis
    size = max(math.sqrt(residuals @ residuals), 1e-9)
    residuals /= size
    shapes, log_spreads = Shapes(plot.u), fans.log_spreads(plot.u)
    rows = shapes.at(plot.u)
    room = min(cutoffs.MOST_SHAPES, plot.x_levels - 2, (plot.n - len(basis)) // 3)
    chosen = choose_shapes(rows, basis, residuals, room)

    straight = center = _weigh([], basis, residuals, log_spreads)
    bend = None
    if chosen:
        curved = _weigh(
            chosen, _orthonormal(np.vstack([columns, rows[chosen]])), residuals, log_spreads
        )
        bend = _bend(plot, straight, curved, log_spreads, size)
        center = curved if bend else straight
    fan = _fan(plot, center)
    clusters = _clusters(plot, split) if split else None

    findings: dict[Verdict, object] = {"clusters": clusters, "curved": bend, "fanning": fan}
    found = [verdict for verdict, evidence in findings.items() if evidence]
    plain = straight.scores.normal_log_likelihood[0]
    departure = max(center.best - plain, 0) / plot.n - math.log(size)
    if not found:
        return Pattern(verdict="none", departure=float(max(departure, 0)))
    profile = center.profile
    fitted = plot.e - size * center.scores.residuals[profile]
    terms = np.linalg.lstsq(np.vstack([columns, rows[center.shapes]]).T, fitted)[0]
    u = plot.grid()
    trace = plot.trace(
        u,
        center=terms[0] + terms[1] * u + terms[len(columns) :] @ shapes.at(u)[center.shapes],
        spread=size * center.scores.sd[profile] * np.exp(fans.log_spreads(u)[profile]),
        offsets=np.append(0.0, terms[2 : len(columns)]),
    )
    return Pattern(
        verdict=found[0],
        second=found[1] if len(found) > 1 else None,
        bend=bend,
        fan=fan,
        clusters=clusters,
        departure=float(departure),
        trace=trace,
    )


def _memberships(split: Split | None, n: int) -> list[Floats]:
    """A 0/1 row for each group but the first, so that each group gets its own height."""
    return [np.bincount(m, minlength=n).astype(float) for m in split.members[1:]] if split else []


def _orthonormal(rows: Floats) -> Floats:
    return np.ascontiguousarray(np.linalg.qr(rows.T)[0].T)


def _weigh(shapes: list[int], basis: Floats, residuals: Floats, log_spreads: Floats) -> _Center:
    # Under a bend with next to no noise, what is left is the misfit of the shapes, not scatter.
    floor = (_FINEST_SCATTER if shapes else 1e-4) / math.sqrt(len(residuals))
    scores = score(basis, residuals, log_spreads, floor)
    likelihood, cost, fan_cost = scores.log_likelihood, 0.0, cutoffs.FAN_COST
    if shapes:
        cost = cutoffs.BEND_COST + cutoffs.EXTRA_SHAPE_COST * (len(shapes) - 1)
        fan_cost += cutoffs.SECOND_FINDING_COST
    even = max(likelihood[0], likelihood[~_IS_FAN].max() - 4.0)
    return _Center(shapes, scores, even - cost, log_mean_exp(likelihood[_IS_FAN]) - fan_cost - cost)


def _bend(
    plot: ResidualPlot, straight: _Center, curved: _Center, log_spreads: Floats, unit: float
) -> Bend | None:
    if curved.best <= straight.best:
        return None
    profile = curved.profile
    bend = straight.scores.residuals[profile] - curved.scores.residuals[profile]
    relative = bend / (curved.scores.sd[profile] * np.exp(log_spreads[profile]))
    size = math.sqrt(relative @ relative / plot.n)
    if size < cutoffs.SMALLEST_BEND or unit * math.sqrt(bend @ bend / plot.n) < plot.y_rounding:
        return None
    seen = straight.scores.residuals[0] - curved.scores.residuals[0]
    log_odds = curved.best - straight.best + cutoffs.BEND_COST
    return Bend(_shape(seen[np.argsort(plot.u)]), size, float(log_odds))


def _shape(bend: Floats) -> BendShape:
    """Name a bend, given in order of x, by how often it clearly crosses the line."""
    above = bend[np.abs(bend) > 0.25 * bend.std()] > 0
    crossings = np.count_nonzero(above[1:] != above[:-1])
    if crossings > 2:
        return "s" if crossings == 3 else "wave"
    return "u" if above[0] else "arch"


def _fan(plot: ResidualPlot, center: _Center) -> Fan | None:
    if not center.profile:
        return None
    residuals = center.scores.residuals[center.profile][np.argsort(plot.u)]
    low, high = (math.sqrt(half @ half / len(half)) for half in np.array_split(residuals, 2))
    grows = bool(fans.GROWS[center.profile])
    wide, narrow = (high, low) if grows else (low, high)
    return Fan(
        grows, wide / max(narrow, 1e-3 * wide), center.fanned - center.even + cutoffs.FAN_COST
    )


def _clusters(plot: ResidualPlot, split: Split) -> Clusters:
    groups = (Cluster(len(members) / plot.n, *plot.spans(members)) for members in split.members)
    return Clusters(split.along, split.separation, tuple(groups))
