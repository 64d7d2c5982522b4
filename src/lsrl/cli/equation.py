"""`lsrl equation`: the report from an equation."""

from typing import Any

import click

from lsrl.cli.options import statistic_options
from lsrl.cli.reporting import report_options, run_report


@click.command("equation", epilog='Example: lsrl equation "y = 40 + 5x" --observed 8,76')
@click.argument("equation", metavar="TEXT", nargs=-1, required=True)
@statistic_options
@report_options
def command(**options: Any) -> None:
    """Explain a line from its equation, such as "predicted score = 57 + 3.4(hours)"."""
    run_report({**options, "equation": " ".join(options["equation"])})
