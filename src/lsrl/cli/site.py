"""`lsrl site`: the page, as a folder for any static host."""

from pathlib import Path

import click


@click.command("site")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
def command(folder: Path) -> None:
    """Write the page as a folder for any web host.

    The page runs in each student's browser, so their data never leaves their device, and it works
    offline after the first visit. Building it needs npm, pip and an internet connection.
    """
    from lsrl.web.site.build import build_site

    size = build_site(folder, announce=lambda step: click.echo(f"{step}...", err=True))
    click.echo(f"Wrote the site to {folder} ({size / 1e6:.0f} MB). Upload it to any web host.")
    click.echo("It does not run straight from disk. To try it here, run this in that folder:")
    click.echo("  python -m http.server --bind 127.0.0.1")
