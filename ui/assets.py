"""The player's files and Plotly's script, served from this machine under a name that changes with them."""

import gzip
import hashlib
from functools import cache
from importlib.resources import files
from pathlib import Path

PLOTLY = "plotly.min.js"
NOT_IN_THE_APP = ("offline.js", "types.js")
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
def preload_links() -> str:
    kinds = dict.fromkeys(assets(), "modulepreload")
    kinds |= {PLOTLY: "preload; as=script", "player.css": "preload; as=style"}
    return ", ".join(
        f"<{folder()}{name}>; rel={kind}" for name, kind in kinds.items() if name not in NOT_IN_THE_APP
    )
