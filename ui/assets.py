"""The player's files and Plotly's script, served from this machine under a name that changes with them."""

import gzip
import hashlib
from functools import cache
from importlib.resources import files
from pathlib import Path

PLOTLY = "plotly.min.js"
NOT_APP_MODULES = (PLOTLY, "offline.js", "types.js")
TYPES = {".js": "text/javascript", ".css": "text/css"}


@cache
def assets() -> dict[str, bytes]:
    folder = Path(__file__).parent / "player"
    player = {path.name: path.read_bytes() for path in sorted(folder.iterdir()) if path.suffix in TYPES}
    styles = b"".join(player.pop(name) for name in list(player) if name.endswith(".css"))
    return player | {"player.css": styles, PLOTLY: (files("plotly") / "package_data" / PLOTLY).read_bytes()}


@cache
def folder() -> str:
    """Where the assets are, relative to any page. Browsers may keep them for ever."""
    return f"assets/{hashlib.sha1(b''.join(assets().values()), usedforsecurity=False).hexdigest()[:12]}/"


@cache
def compressed() -> dict[str, bytes]:
    return {name: gzip.compress(content, compresslevel=6) for name, content in assets().items()}


@cache
def head_tags() -> str:
    modules = [name for name in assets() if name.endswith(".js") and name not in NOT_APP_MODULES]
    return "".join(
        [
            f'<script async src="{folder()}{PLOTLY}"></script>',
            f'<link rel="stylesheet" href="{folder()}player.css">',
            *(f'<link rel="modulepreload" href="{folder()}{name}">' for name in modules),
        ]
    )
