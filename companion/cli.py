"""The `companion` command."""

import click

from .commands.replay import replay


@click.group()
def main() -> None:
    """Kumakuku: an unofficial referee for Kuku21 and Shy Bear."""


main.add_command(replay)
