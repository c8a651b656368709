"""What the plots of fights and sweeps have in common."""

from io import BytesIO
from pathlib import Path

from matplotlib.figure import Figure

from ..files import write_atomically


def save_figure(figure: Figure, path: Path) -> None:
    """Write in the format that the suffix names."""
    picture = BytesIO()
    figure.savefig(picture, format=path.suffix[1:].lower())
    write_atomically(path, picture.getvalue())
