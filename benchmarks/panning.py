"""The browser client's weight, and its frame times while a map of 255 territories is dragged."""

import json
import math
import statistics
import sys
from collections.abc import Iterator
from contextlib import redirect_stdout
from itertools import pairwise
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

from playwright.sync_api import Browser, Request

from benchmarks.rows import Row, Target
from tests.browser.window import NO_BROWSER, Window, chromium, find_chromium
from tests.support.players import expect
from tests.support.server import Server

WEIGHT = Target("web_kilobytes_to_board", "at most", 150)
FRAMES = Target("web_pan_frame_p95_ms", "under", 33)

_COLUMNS, _ROWS = 17, 15
# The real mouse holds the button down. The moves come from the page, one in every frame, because a
# driver outside it would leave idle frames between them, which would flatter the figure.
_DRAG = """async (frames) => {
  const [frame, stage] = [".frame", ".stage"].map((name) => document.querySelector(name));
  const [times, positions] = [[], new Set()];
  for (let count = 0; count <= frames; count++) {
    times.push(await new Promise(requestAnimationFrame));
    const clientX = 540 + 260 * Math.sin(count / 20);
    const clientY = 420 + 200 * Math.sin(count / 29);
    frame.dispatchEvent(new PointerEvent("pointermove", { pointerId: 1, clientX, clientY }));
    positions.add(stage.style.transform);
  }
  return [times, positions.size];
}"""
_FRAMES = 600


def generated_map() -> dict[str, Any]:
    """A jittered honeycomb, in continents of 15."""
    rng = Random(0)
    cells = [(column, row) for column in range(_COLUMNS) for row in range(_ROWS)]
    centres = {(column, row): (column + row % 2 / 2, row * 0.87) for column, row in cells}
    names = {cell: f"Province {number}" for number, cell in enumerate(cells, 1)}
    territories = [
        {
            "name": names[cell],
            "continent": f"Realm {cell[0]}",
            "x": 100 * x + rng.uniform(-15, 15),
            "y": 100 * y + rng.uniform(-15, 15),
            "borders": [names[at] for at in cells if 0 < math.dist((x, y), centres[at]) < 1.1],
        }
        for cell, (x, y) in centres.items()
    ]
    continents = [{"name": f"Realm {column}", "bonus": 5} for column in range(_COLUMNS)]
    return {"name": "Honeycomb", "continents": continents, "territories": territories}


def _weight(browser: Browser, server: Server) -> Row:
    """Every response from a first visit, through Play now, to the first move of a quick game."""
    window = Window(browser, server.url)
    finished: list[Request] = []
    window.page.on("requestfinished", lambda request: finished.append(request))
    window.open().press("Play now")
    window.order("Begin turn")
    sizes = [request.sizes() for request in list(finished)]
    window.context.close()
    bodies = sum(size["responseBodySize"] for size in sizes) / 1000
    headers = sum(size["responseHeadersSize"] for size in sizes) / 1000
    detail = f"{len(sizes)} responses: {bodies:.0f} KB of bodies, {headers:.0f} KB of headers"
    return WEIGHT.row(bodies + headers, detail)


def _frames(browser: Browser, server: Server) -> Row:
    people = [server.sign_up(f"Player{number}") for number in range(6)]
    map_id = expect(people[0].post("/maps", content=json.dumps(generated_map())), 201)["id"]
    game_id = server.start_game(*people, map=map_id)
    window = Window(browser, server.url, people[0], reduced_motion="no-preference")
    window.open(f"games/{game_id}").order("Begin turn")
    page = window.page
    page.mouse.move(540, 420)
    page.mouse.wheel(0, -400)
    page.locator(".stage[style*='scale(1)']").wait_for()
    page.mouse.down()
    instants, positions = page.evaluate(_DRAG, _FRAMES)
    if positions < 0.9 * _FRAMES:
        return FRAMES.unmeasured(f"the map took only {positions} positions")
    times = [later - earlier for earlier, later in pairwise(instants)]
    detail = f"{len(times)} frames, median {statistics.median(times):.1f} ms"
    return FRAMES.row(statistics.quantiles(times, n=20)[-1], detail)


def rows() -> Iterator[Row]:
    if not find_chromium():
        yield from (target.unmeasured(NO_BROWSER) for target in (WEIGHT, FRAMES))
        return
    with (
        TemporaryDirectory(prefix="hegemon-data-") as folder,
        Server(Path(folder, "data"), "--dev") as server,
        chromium() as browser,
    ):
        yield _weight(browser, server)
        yield _frames(browser, server)


def measure() -> dict[str, dict[str, float | bool | None]]:
    """`{name: {value, target, met}}`. The details go to stderr."""
    figures: dict[str, dict[str, float | bool | None]] = {}
    with redirect_stdout(sys.stderr):
        for row in rows():
            print(f"{row.name}: {row.value} ({row.detail})")
            figures[row.name] = {"value": row.value, "target": row.target, "met": row.met}
    return figures


if __name__ == "__main__":
    measured = measure()
    print(json.dumps(measured, indent=2))
    sys.exit(not all(figure["met"] for figure in measured.values()))
