"""The contest between accounts of a residual plot: straight or bent, with even spread or a fan.

Each account is scored by its log likelihood less a cost for what it claims, and the best wins.
Judging them together keeps one kind of pattern from passing for another.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from lsrl.stats.diagnostics import cutoffs, fans
from lsrl.stats.diagnostics.bends import RARITY, Shapes, choose_shapes
from lsrl.stats.diagnostics.clusters import Split, membership_cost
from lsrl.stats.diagnostics.likelihood import Scores, score
from lsrl.stats.diagnostics.residual_plot import ResidualPlot, Trace
from lsrl.stats.diagnostics.suspects import find_suspects
from lsrl.stats.placing import place_of, skew_of
from lsrl.stats.points import Integers
from lsrl.stats.transforms import Floats


@dataclass(frozen=True, slots=True, eq=False)
class Center:
    """The line, or the line plus some shapes, with its score under even spread and under a fan."""

    shapes: list[int]
    scores: Scores
    even: float
    fanned: float

    @property
    def best(self) -> float:
        return max(self.even, self.fanned)

    @property
    def profile(self) -> int:
        """The row of the winning profile of spread; 0 is even."""
        if self.even >= self.fanned:
            return 0
        return int(np.where(fans.IS_FAN, self.scores.log_likelihood, -np.inf).argmax())


@dataclass(frozen=True, slots=True, eq=False)
class Account:
    plot: ResidualPlot
    shapes: Shapes
    columns: Floats
    """1, u, and a 0/1 row for each cluster after the first."""
    unit: float
    """The length of what the columns leave of `plot.e`. The centers' residuals are in this unit."""
    straight: Center
    center: Center
    """The winner, which is `straight` unless there is a bend."""
    credit: float = 0.0
    """What was gained by leaving strays out of the plot, less their cost."""

    @property
    def is_plain(self) -> bool:
        return not (self.center.shapes or self.center.profile)

    @property
    def log_odds(self) -> float:
        """Against a single line with even, normal scatter."""
        plain = self.straight.scores.plain
        return self.center.best - plain - self.plot.n * math.log(self.unit) + self.credit

    @property
    def rests_on_one_point(self) -> bool:
        """Whether excusing the line's worst point gains about as much as the bend does."""
        gain = self.center.best + cutoffs.bend_cost(self.plot.n) - self.straight.scores.excused
        return gain <= cutoffs.BEYOND_ONE_POINT and not self.plot.turns_one_way

    @property
    def bend(self) -> Floats:
        straight, bent = self.straight.scores, self.center.scores
        bend: Floats = straight.residuals[0] - bent.residuals[0]
        return bend

    def bend_size(self) -> float:
        """As the eye sees it: against the typical scatter, which one stray cannot inflate."""
        scatter = float(np.abs(self.center.scores.residuals[0]).mean()) * math.sqrt(math.pi / 2)
        return float(self.bend.std()) / max(scatter, 1e-6 / math.sqrt(self.plot.n))

    def trace(self, clusters: Sequence[Integers]) -> Trace:
        plot, profile, chosen = self.plot, self.center.profile, self.center.shapes
        fitted = plot.e - self.unit * self.center.scores.residuals[profile]
        rows = np.vstack([self.columns, self.shapes.at(plot.u)[chosen]])
        (height, slope), offsets, bends = np.split(
            np.linalg.lstsq(rows.T, fitted)[0], [2, len(self.columns)]
        )
        u = plot.grid()
        sd = self.unit * self.center.scores.sd[profile]
        return plot.trace(
            u,
            center=height + slope * u + bends @ self.shapes.at(u)[chosen],
            spread=sd * np.exp(fans.log_spreads(u, plot.u)[profile]),
            offsets=np.append(0.0, offsets),
            clusters=clusters,
        )


def best_account(plot: ResidualPlot, clusters: Sequence[Integers] = ()) -> Account:
    """Each cluster gets its own height, so that any bend or fan is one within the clusters."""
    memberships = [np.bincount(members, minlength=plot.n) for members in clusters[1:]]
    columns = np.vstack([np.ones(plot.n), plot.u, *memberships])
    basis = _orthonormal(columns)
    residuals = plot.e - (basis @ plot.e) @ basis
    unit = max(math.sqrt(residuals @ residuals), 1e-9)
    residuals /= unit
    log_spreads = fans.log_spreads(plot.u, plot.u)
    # Under a bend with next to no noise, what is left is the misfit of the shapes, not scatter.
    floor = max(plot.y_rounding / 2, cutoffs.FINEST_SCATTER / math.sqrt(plot.n)) / unit
    fan_cost = cutoffs.fan_cost(plot.n, abs(skew_of(plot.u)) > cutoffs.SKEWED_X)
    straight = _center([], score(basis, residuals, log_spreads, floor), fan_cost, bool(clusters))
    account = Account(plot, Shapes(plot.u), columns, unit, straight, straight)

    rows = account.shapes.at(plot.u)
    room = min(cutoffs.MOST_SHAPES, plot.x_levels - 2, (plot.n - len(basis)) // 3)
    chosen = choose_shapes(rows, basis, residuals, room)
    if not chosen:
        return account
    scores = score(_orthonormal(np.vstack([columns, rows[chosen]])), residuals, log_spreads, floor)
    bent = replace(account, center=_center(chosen, scores, fan_cost, bool(clusters)))
    return bent if plot.turns_one_way or _bend_counts(bent) else account


def with_clusters(account: Account, plot: ResidualPlot, split: Split) -> Account | None:
    """The account of separate groups, unless they are only the stretches of one curve or fan."""
    grouped = best_account(plot, split.members)
    could_pose = account.center.profile or account.bend_size() >= cutoffs.BEND_THAT_POSES_AS_GROUPS
    if split.along == "x" or not could_pose:
        return grouped
    if account.bend_size() >= cutoffs.BEND_THROUGH_EVERY_POINT:
        return None
    cost = cutoffs.CLUSTER_COST + membership_cost(plot.u, split)
    return grouped if grouped.log_odds - cost > account.log_odds else None


def without_strays(account: Account) -> Account | None:
    """The account of the other points, if setting a few strays aside beats keeping them.

    Strays far enough off can both pose as a pattern and hide one.
    """
    plot = account.plot
    if plot.turns_one_way:
        return None
    if account.is_plain and account.log_odds < cutoffs.STRAYS_THAT_HIDE * plot.n:
        return None
    suspects = find_suspects(plot.sample)
    found = suspects.strays()
    strays, sides = suspects.positions[found], set(np.sign(suspects.e[found]).tolist())
    rest = plot.without(strays) if len(strays) else None
    if rest is None:
        return None
    without = best_account(rest)
    is_bent_either_way = account.center.shapes and without.center.shapes
    if is_bent_either_way and _belong_to_bend(without, plot.u, strays, sides):
        return None
    left = max(rest.e_unit / plot.e_unit, 1e-12)
    cost = _cost_of_strays(plot, strays, len(sides) == 1, 1 - left * left)
    without = replace(without, credit=-(rest.n - 2) * math.log(left) - cost)
    return without if without.log_odds > account.log_odds else None


def _center(shapes: list[int], scores: Scores, fan_cost: float, has_clusters: bool) -> Center:
    likelihood, n = scores.log_likelihood, scores.residuals.shape[1]
    cost = 0.0
    if shapes:
        cost = cutoffs.bend_cost(n) + cutoffs.EXTRA_SHAPE_COST * (len(shapes) - 1)
        cost += float(RARITY[shapes].sum()) + cutoffs.SECOND_FINDING_COST * has_clusters
    if shapes or has_clusters:
        fan_cost += cutoffs.SECOND_FINDING_COST
    even = max(likelihood[0], likelihood[~fans.IS_FAN].max() - cutoffs.MILD_FAN_COST)
    fanned = np.logaddexp.reduce((likelihood + fans.LOG_WEIGHTS)[fans.IS_FAN]) - fan_cost
    return Center(shapes, scores, float(even) - cost, float(fanned) - cost)


def _cost_of_strays(plot: ResidualPlot, strays: Integers, one_side: bool, share: float) -> float:
    """`share` is the part of SSE that goes with them."""
    each = cutoffs.stray_cost(plot.n)
    if not one_side:
        return each * len(strays)
    if len(strays) == 1 and share > cutoffs.OVERWHELMING_SHARE:
        return cutoffs.OVERWHELMING_STRAY_COST
    if place_of(plot.u, strays) == "isolated":
        return cutoffs.ISOLATED_STRAY_COST
    return each + cutoffs.EXTRA_STRAY_COST * (len(strays) - 1)


def _bend_counts(bent: Account) -> bool:
    """Whether a bend wins, matters, and is more than rounding or one wild point."""
    plot, has_clusters = bent.plot, len(bent.columns) > 2
    smallest = cutoffs.SMALLEST_BEND_BESIDE_ANOTHER if has_clusters else cutoffs.SMALLEST_BEND
    worst = np.array([bent.straight.scores.worst])
    return bool(
        bent.center.best > bent.straight.best
        and bent.bend_size() >= smallest
        and bent.bend.std() * bent.unit > plot.y_rounding
        and (not bent.rests_on_one_point or place_of(plot.u, worst) == "tail")
    )


def _belong_to_bend(rest: Account, u: Floats, strays: Integers, sides: set[float]) -> bool:
    """Whether the strays are many, or lie past an end of the rest's bend where it is heading."""
    if len(strays) > cutoffs.LARGEST_UNUSUAL_CLUSTER:
        return True
    others = np.delete(u, strays)
    if u[strays].min() >= others.max():
        return sides == {np.sign(rest.bend[others.argmax()])}
    return u[strays].max() <= others.min() and sides == {np.sign(rest.bend[others.argmin()])}


def _orthonormal(rows: Floats) -> Floats:
    return np.ascontiguousarray(np.linalg.qr(rows.T)[0].T)
