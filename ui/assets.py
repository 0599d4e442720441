"""The player's files and Plotly's script, served from this machine under a name that changes with them."""

import gzip
import hashlib
from functools import cache
from importlib.resources import files
from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

PLOTLY = "plotly.min.js"
_TYPES = {".js": "text/javascript", ".css": "text/css"}


@cache
def assets() -> dict[str, bytes]:
    folder = Path(__file__).parent / "player"
    player = {path.name: path.read_bytes() for path in sorted(folder.iterdir()) if path.suffix in _TYPES}
    styles = b"".join(player.pop(name) for name in list(player) if name.endswith(".css"))
    return player | {"player.css": styles, PLOTLY: (files("plotly") / "package_data" / PLOTLY).read_bytes()}


@cache
def folder() -> str:
    """Where the assets are, relative to any page. Browsers may keep them for ever."""
    return f"assets/{hashlib.sha1(b''.join(assets().values()), usedforsecurity=False).hexdigest()[:12]}/"


@cache
def compressed() -> dict[str, bytes]:
    return {name: gzip.compress(content, compresslevel=6) for name, content in assets().items()}


async def _serve(request: Request) -> Response:
    name = request.path_params["name"]
    if name not in assets():
        return Response(status_code=404)
    headers = {"Cache-Control": "public, max-age=31536000, immutable", "Vary": "Accept-Encoding"}
    content = assets()[name]
    if "gzip" in request.headers.get("accept-encoding", ""):
        content, headers["Content-Encoding"] = compressed()[name], "gzip"
    return Response(content, headers=headers, media_type=_TYPES[Path(name).suffix])


def route(base_path: str) -> Route:
    return Route("/".join(["", *filter(None, base_path.split("/")), "assets/{version}/{name}"]), _serve)
