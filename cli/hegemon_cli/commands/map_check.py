"""`hegemon map check`: reads a map file as an upload would, and says what it holds."""

from __future__ import annotations

import argparse
import json
import sys
from pathlib import Path
from typing import TextIO


def register(subparsers: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    maps = subparsers.add_parser("map", help="work with map files")
    check = maps.add_subparsers(dest="task", required=True).add_parser(
        "check",
        help="say whether a map file can be played",
        description="Reads a Domination, Conquest or JSON map. Exits with 0 if it can be played.",
    )
    check.add_argument("file", type=Path, metavar="FILE")
    check.add_argument(
        "--encoding",
        type=_charset,
        metavar="NAME",
        help="the file's charset, such as windows-1251 (default: detected)",
    )
    check.add_argument("--json", action="store_true", help="print the result as JSON")
    check.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    from hegemon.maps.reading import MAX_BYTES, MapError, read_map

    try:
        with args.file.open("rb") as file:
            # One byte too many is enough to refuse a file of any size.
            reading = read_map(file.read(MAX_BYTES + 1), id="checked", charset=args.encoding)
    except OSError as error:
        return _refuse(args, f"cannot be read: {error.strerror}", None)
    except MapError as error:
        return _refuse(args, str(error), error.line)

    board = reading.board
    counts = {
        "territories": len(board.territories),
        "continents": len(board.continents),
        "borders": sum(len(territory.borders) for territory in board.territories),
    }
    if args.json:
        print(json.dumps({**counts, "warnings": reading.warnings}))
        return 0
    summary = ", ".join(f"{what}: {count}" for what, count in counts.items())
    _say(f"{args.file} can be played ({summary})", sys.stdout)
    for warning in reading.warnings:
        _say(f"warning: {warning}", sys.stdout)
    return 0


def _charset(name: str) -> str:
    from hegemon.maps.reading.charsets import codec_for

    if codec_for(name) is None:
        raise argparse.ArgumentTypeError(f"{name!r} is not a known charset")
    return name


def _refuse(args: argparse.Namespace, message: str, line: int | None) -> int:
    if args.json:
        print(json.dumps({"error": message, "line": line}))
    _say(f"{args.file}: {message}", sys.stderr)
    return 1


def _say(text: str, stream: TextIO) -> None:
    """A map's names may be in a script that the terminal's encoding lacks."""
    encoding = stream.encoding or "utf-8"
    print(text.encode(encoding, "backslashreplace").decode(encoding), file=stream)
