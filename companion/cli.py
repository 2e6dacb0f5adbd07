"""The `companion` command."""

import click
from click_default_group import DefaultGroup

from .commands.ask import ask
from .commands.backup import backup, restore
from .commands.owner_link import owner_link
from .commands.pocket import pocket
from .commands.replay import replay
from .commands.serve import serve


@click.group(cls=DefaultGroup, default="serve", default_if_no_args=True)
def main() -> None:
    """Kumakuku: an unofficial referee for printed card games. With no command, it serves."""


for command in (serve, owner_link, pocket, replay, ask, backup, restore):
    main.add_command(command)
