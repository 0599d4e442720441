"""The `slopewalk` command."""

import argparse
import os
import sys
from collections.abc import Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parent


def _export(arguments: Sequence[str]) -> None:
    from pages import COURSE
    from ui.catalogue import LANGUAGES
    from ui.export import export

    parser = argparse.ArgumentParser("slopewalk export", description="Write the course as static pages.")
    parser.add_argument("folder", type=Path, metavar="DIR", help="created if it does not exist")
    parser.add_argument("--lang", choices=LANGUAGES, default="en")
    options = parser.parse_args(arguments)
    try:
        pages = export(COURSE, options.folder, options.lang)
    except OSError as error:
        parser.exit(1, f"Cannot write {error.filename}: {error.strerror}.\n")
    print(f"Wrote {len(pages)} pages. Open {pages[0]}")


def _serve(arguments: Sequence[str]) -> None:
    from streamlit.web.cli import main as streamlit

    from ui.classroom import HOST_VARIABLE, local_addresses

    parser = argparse.ArgumentParser(
        "slopewalk",
        usage="slopewalk [--classroom] [Streamlit's flags]\n       slopewalk export DIR [--lang {en,zh}]",
        description="Start Slopewalk. Any other flag, such as --server.port 9000, goes to Streamlit.",
        allow_abbrev=False,
    )
    parser.add_argument(
        "--classroom", action="store_true", help="let the local network in, and show a QR code"
    )
    options, flags = parser.parse_known_args(arguments)
    if flags and not flags[0].startswith("-"):
        parser.error(f"unknown command “{flags[0]}”")
    if options.classroom:
        first, *others = local_addresses() or ["localhost"]
        os.environ[HOST_VARIABLE] = first
        if first == "localhost":
            print("This machine is on no network, so nobody else can join yet. Connect it and start again.")
        if others:
            print(f"If students cannot reach {first}, this machine is also at {', '.join(others)}.")
        flags = ["--server.address=0.0.0.0", *flags]
    streamlit(["run", str(ROOT / "app.py"), *flags], prog_name="slopewalk")


def main() -> None:
    # Pages say `import core`, as they do under `streamlit run app.py`.
    sys.path.insert(0, str(ROOT))
    arguments = sys.argv[1:]
    if arguments[:1] == ["export"]:
        _export(arguments[1:])
    else:
        _serve(arguments)


if __name__ == "__main__":
    main()
