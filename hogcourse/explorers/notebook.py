"""The host in a notebook."""

from IPython.display import display

from .description import Explorer


def display_explorer(explorer: Explorer) -> None:
    """Show an explorer's still."""
    display(explorer.still())
