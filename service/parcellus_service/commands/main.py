"""The command and its subcommands."""

from typing import Any

import click
from sqlalchemy.exc import DBAPIError

from ..monitoring.logs import start_logging
from ..settings import CannotStart
from .admin import block, notices, recover, rekey, status, unblock
from .audit import rebuild, verify
from .backups import backup, restore
from .mail import mail
from .run import run


class Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except CannotStart as error:
            raise click.ClickException(str(error)) from error
        except DBAPIError as error:
            raise click.ClickException(f"The database failed: {str(error.orig).strip().splitlines()[0]}") from error


@click.group(
    cls=Commands,
    commands=[backup, block, mail, notices, rebuild, recover, rekey, restore, run, status, unblock, verify],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="parcellus")
def parcellus_server() -> None:
    """Host games of Parcellus. Settings come from PARCELLUS_* environment variables."""
    start_logging(as_json=False)


@parcellus_server.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--port", default=8000, show_default=True, type=click.IntRange(0, 65535), help="0 takes any free port.")
def serve(host: str, port: int) -> None:
    """Migrate the database and run everything."""
    # Imported here, since a mail server starts `mail receive` anew for every reply.
    from ..server.serve import serve as run_server

    run_server(host, port)


@parcellus_server.command()
def openapi() -> None:
    """Print the OpenAPI document."""
    from ..api.spec import openapi_yaml

    click.echo(openapi_yaml().encode(), nl=False)
