"""Abridges botocore's data for the layer: abridge.py DATA TARGET SERVICE...

Making a client parses the endpoints of every AWS service, and the manual of its own. The copies in
TARGET have neither, and `platform/aws.py` has botocore look there first.
"""

import gzip
import json
import sys
from pathlib import Path
from typing import Any


def abridge(data: Path, target: Path, services: list[str]) -> None:
    prefixes = set()
    for service in services:
        for file in (data / service).glob("*/service-2.json*"):
            model = _without_manual(_read(file))
            prefixes.add(model["metadata"]["endpointPrefix"])
            _write(target / file.parent.relative_to(data) / "service-2.json", model)
    endpoints = _read(next(data.glob("endpoints.json*")))
    for partition in endpoints["partitions"]:
        listed = partition["services"]
        partition["services"] = {name: listed[name] for name in listed if name in prefixes}
    _write(target / "endpoints.json", endpoints)


def _without_manual(part: Any) -> Any:
    if not isinstance(part, dict):
        return part
    # The keys stay, since botocore reads some of them without a default.
    return {
        key: "" if key == "documentation" and isinstance(value, str) else _without_manual(value)
        for key, value in part.items()
    }


def _read(file: Path) -> Any:
    content = file.read_bytes()
    return json.loads(gzip.decompress(content) if file.suffix == ".gz" else content)


def _write(file: Path, content: Any) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(json.dumps(content, separators=(",", ":")))


if __name__ == "__main__":
    abridge(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3:])
