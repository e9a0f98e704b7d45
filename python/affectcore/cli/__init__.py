"""The `affectcore` command."""

from __future__ import annotations

import importlib
import os
import sys
from collections.abc import Sequence

from .arguments import parser


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command, and return its exit status."""
    options = vars(parser().parse_args(argv))
    try:
        return importlib.import_module(f".{options.pop('command')}", __name__).run(**options)
    except BrokenPipeError:
        # The reader has had enough. Python would complain again as it flushes on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        say(f"{error.filename}: {error.strerror}" if error.filename else error.strerror or error)
    except (ValueError, ImportError) as error:
        say(error)
    except MemoryError:
        say("there is not enough memory for this job")
    return 1


def say(message: object) -> None:
    """Tell the user, on standard error."""
    print(f"affectcore: {message}", file=sys.stderr)
