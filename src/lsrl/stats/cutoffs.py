"""Every cut-off behind a verdict or a flag. docs/diagnostics.md explains each one.

A *cost* is in natural-log odds: an account of the residuals with cost c must make them e^c times
as likely as the plain account does before it wins.
"""

# When a plot can be judged.
FEWEST_FOR_A_PATTERN = 5
FEWEST_FOR_NO_PATTERN = 8
MOST_JUDGED = 3000

# Bends.
BEND_COST = 6.0
EXTRA_SHAPE_COST = 5.0
MOST_SHAPES = 5
SMALLEST_BEND = 0.35
"""Root mean square of the bend, in SDs of the scatter around it."""

# Fans.
FAN_COST = 1.5
SMALLEST_FAN = 2.5
"""Widest SD over narrowest."""
SECOND_FINDING_COST = 1.5

# What else can make a healthy plot look odd.
STRAY_COST = 2.0
HEAVY_TAIL_COST = 0.5
HEAVY_TAIL_DF = 4

# Clusters.
SEPARATION = 4.2
SEPARATION_BY_CHANCE = 6.0
"""Divided by √n and added to SEPARATION."""
VALLEY = 0.25
"""The most points between two groups, as a share of those at the middle of the smaller."""


def smallest_cluster(n: int) -> int:
    return round(max(4, min(0.1 * n, max(15, 0.03 * n))))


# Outliers.
OUTLIER_ALPHA = 0.03
"""The chance that a healthy data set has any point called an outlier."""
HIDDEN_OUTLIER_ALPHA = 0.002
LARGEST_GROUP_SHARE = 0.2
LOCAL_OUTLIER = 2.5

# High leverage.
LEVERAGE_MULTIPLE = 2.0
"""Times the mean leverage, 2/n."""
FAR_FROM_THE_REST = 3.5
GAP_SHARE = 0.3

# Influence.
SLOPE_CHANGE = 0.1
SLOPE_CHANGE_IN_SES = 1.0
ORDINARY_POINT_SES = 2.0
R_CHANGE = 0.1
HEIGHT_CHANGE = 0.25
