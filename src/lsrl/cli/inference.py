"""The settings of the slope's test and interval, which reports, checks and grading all take."""

from collections.abc import Mapping
from typing import Any

import click

from lsrl.cli.parameters import bundle, number, share
from lsrl.stats.inference import ALTERNATIVES

inference_options = bundle(
    click.option("--null", type=number, metavar="SLOPE", help="The null slope.  [default: 0]"),
    click.option("--alternative", type=click.Choice(ALTERNATIVES), help="[default: two-sided]"),
    click.option("--alpha", type=share, help="The significance level.  [default: 0.05]"),
    click.option("--level", type=share, help="The confidence level.  [default: 0.95]"),
)


def inference_settings(options: Mapping[str, Any]) -> dict[str, Any]:
    """The settings that were given."""
    names = ("null", "alternative", "alpha", "level")
    return {name: options[name] for name in names if options[name] is not None}
