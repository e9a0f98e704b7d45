"""The commands' options. Nothing heavy is imported here, so that --help is instant."""

from __future__ import annotations

import argparse
from typing import Any, NoReturn

from .. import __version__


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"affectcore: {message} (see {self.prog} --help)\n")


def parser() -> argparse.ArgumentParser:
    """The parser of all commands."""
    main = _Parser(
        prog="affectcore",
        description="Valence, arousal and expressions from face video, with honest error bars.",
    )
    main.add_argument("--version", action="version", version=__version__)
    commands = main.add_subparsers(dest="command", metavar="COMMAND", required=True)

    def command(name: str, summary: str) -> Any:
        return commands.add_parser(name, help=summary, description=f"{summary.capitalize()}.")

    _analyze(command("analyze", "write a row for each face in each frame").add_argument)
    command("info", "show the version, the CPU's features in use, and the models")
    return main


def _analyze(add: Any) -> None:
    add("inputs", nargs="*", metavar="INPUT", help="videos, pictures or folders")
    add(
        "-o",
        "--output",
        help="rows.csv, rows.parquet, or FOLDER/ for a table per input (default: CSV on stdout)",
    )
    add("--format", choices=["csv", "parquet"], default="csv", help="of the tables in a FOLDER/")
    add("--model", help="a model file, default or curl")
    add("--cropped", action="store_true", help="each picture is one tight face crop")
    add("--smooth", action="store_true", help="use later frames too")
    add("--baseline", metavar="FILE", help="a photo or clip of this person's neutral face")
    add("--fps", type=float, help="analyse at most so many frames a second")
    add("--max-faces", type=int, metavar="N", help="keep the N largest faces, and stay with them")
    add("--start", type=float, default=0.0, metavar="SECONDS", help="skip what comes before")
    add("--end", type=float, metavar="SECONDS", help="stop here")
    add("--camera", type=int, metavar="N", help="analyse camera N live, until Ctrl-C or --end")
    add("--threads", type=int, metavar="N", help="default: all cores")
    add("--scheduler", metavar="ADDRESS", help="run on the workers of this Dask scheduler")
    add("-q", "--quiet", action="store_true", help="show no progress")
