"""The one error of the launcher."""

import click


class CannotStart(click.ClickException):
    """The message says what stands in the way and what to do. Click prints it with no traceback."""
