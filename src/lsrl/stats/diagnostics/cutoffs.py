"""Every cut-off behind a verdict or a flag. docs/diagnostics.md explains each one.

A *cost* is in natural-log odds: an account of the residuals with cost c must make them e^c times
as likely as the plain account does before it wins.
"""

import math

import numpy as np

# When a plot can be judged.
FEWEST_FOR_A_PATTERN = 5
FEWEST_FOR_NO_PATTERN = 8
MOST_JUDGED = 3000


# The costs of patterns are lowest where evidence is scarce and a missed pattern is likeliest.
def bend_cost(n: int) -> float:
    return float(np.interp(n, (12, 30, 60, 500), (4.8, 4.2, 4.9, 6.0)))


def fan_cost(n: int, x_is_skewed: bool) -> float:
    at_30, at_60 = (1.6, 0.4) if x_is_skewed else (2.1, 0.9)
    return float(np.interp(n, (15, 30, 60, 150, 500), (2.4, at_30, at_60, 0.8, 2.5)))


def stray_cost(n: int) -> float:
    return 3.0 + math.log(n)


EXTRA_SHAPE_COST = 5.0
MILD_FAN_COST = 4.0
CLUSTER_COST = 9.0
SECOND_FINDING_COST = 2.5
HEAVY_TAIL_COST = 2.0
EXTRA_STRAY_COST = 2.5
ISOLATED_STRAY_COST = 0.5
OVERWHELMING_STRAY_COST = -2.0

# Bends. A size is the bend's root mean square, in SDs of the scatter around it.
SMALLEST_BEND = 0.35
SMALLEST_BEND_BESIDE_ANOTHER = 0.5
"""Under this a bend comes second to a fan, and is not reported within clusters."""
FEWEST_FOR_A_SMOOTH_CURVE = 6
MOST_SHAPES = 5
BEYOND_ONE_POINT = 0.5
FINEST_SCATTER = 0.02
"""As a share of s."""
FINEST_AFTER_REEXPRESSION = 0.0005
"""As a share of the SD of y."""

# Fans.
SMALLEST_FAN = 2.5
"""Widest SD over narrowest."""
SKEWED_X = 0.6

# What else can make a healthy plot look odd.
HEAVY_TAIL_DF = 4
OVERWHELMING_SHARE = 0.87
"""Of SSE, in one point."""
STRAYS_THAT_HIDE = 0.3
"""Log odds per point for odd noise, past which a pattern is looked for behind the strays."""

# Where a point stands along x. A gap is in lengths of the other points' tail.
SOME_SKEWNESS = 0.2
STRONG_SKEWNESS = 0.3
ISOLATION = 4.5
ISOLATION_OF_A_HUDDLE = 2.3
ISOLATION_IN_A_SKEW = 20.0

# Clusters.
MOST_DESIGNED_LEVELS = 7
VALLEY = 0.25
"""The most points between two groups, as a share of those at the middle of the smaller."""
LARGEST_UNUSUAL_CLUSTER = 5
BEND_THAT_POSES_AS_GROUPS = 0.8
BEND_THROUGH_EVERY_POINT = 5.0
PLAIN_SEPARATION = 7.0


def least_separation(one: int, other: int) -> float:
    """In within-group SDs, for groups of these sizes. The halves of a uniform are 3.46 apart."""
    return 3.5 + 9.6 / math.sqrt(one + other) + 2.5 / min(one, other)


def smallest_cluster(n: int) -> int:
    return round(max(4, min(0.1 * n, max(15, 0.03 * n))))


# Outliers. An alpha is the chance that the rule flags any point of a healthy data set.
OUTLIER_ALPHA = 0.02
HIDDEN_OUTLIER_ALPHA = 0.002
LARGEST_GROUP_SHARE = 0.2
VISIBLE_OFF_A_PATTERN = 1.0
"""In units of s, and doubled in a fan."""
OVER_ITS_NEIGHBORS = 3.0
TOWERING = 1.3
TOWERING_ALLOWANCE = 1.5

# High leverage. A multiple is of the mean leverage, 2/n.
FAR_FROM_THE_REST = 3.5
GAP_SHARE = 0.3
LEVERAGE_MULTIPLE = 3.0
GROUP_GAP_SHARE = 0.5
GROUP_LEVERAGE_MULTIPLE = 2.0
MOST_FAR_OUT = 200
PLAIN_LEVERAGE = 0.1
PLAIN_LEVERAGE_MULTIPLE = 10.0

# Influence.
SLOPE_CHANGE = 0.1
SLOPE_CHANGE_IN_SES = 1.0
R_CHANGE = 0.1
HEIGHT_CHANGE = 0.25
"""In SDs of y."""
ORDINARY_POINT_SES = 2.0
GROUP_REACH = 1.5
"""The widest gap in x within a group, in SDs of x."""
GROUP_CLEARANCE = 1.5
