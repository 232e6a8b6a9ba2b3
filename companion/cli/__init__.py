"""The `companion` command. Each module here that defines `command` is a subcommand."""

import io
import sys
from importlib import import_module
from pkgutil import iter_modules

import click
from click_default_group import DefaultGroup


@click.group(cls=DefaultGroup, default="serve", default_if_no_args=True)
@click.version_option(package_name="tabletop-companion")
def main() -> None:
    """A referee's aid for tabletop wargames. With no command, it serves the web app."""
    # Windows gives a pipe or a file a legacy encoding, which cannot hold every name.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")


for _module in iter_modules(__path__):
    if _command := getattr(import_module(f"{__name__}.{_module.name}"), "command", None):
        main.add_command(_command)
