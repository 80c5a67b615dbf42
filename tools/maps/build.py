"""From a recipe to a map's two documents. The land borders are read off the picture."""

from dataclasses import dataclass
from itertools import combinations, pairwise

import shapely
from shapely import Geometry

from hegemon.maps import MapDocument, MapDrawing
from hegemon.maps.reading.names import slug
from tools.maps.canvas import Canvas
from tools.maps.claims import claim_land
from tools.maps.marks import SeaLink, label_point, sea_link
from tools.maps.outlines import fit_together, polygons
from tools.maps.recipe import BACKDROP, Recipe, Region
from tools.maps.source import CREDIT

# In units of the picture: a player can see a border this long, and a gap this wide.
_SHORTEST_BORDER = 7
_NARROWEST_GAP = 2.5


@dataclass(frozen=True)
class BuiltMap:
    document: MapDocument
    drawing: MapDrawing
    faults: list[str]
    """Where the picture would leave a player in doubt about a border."""


def build(recipe: Recipe, shapes: dict[str, Geometry]) -> BuiltMap:
    canvas = Canvas(recipe)
    outlines, backdrop = _outlines(recipe, shapes, canvas)
    links = [sea_link(text, outlines, canvas) for text in recipe.seas]
    labels = {name: label_point(outline) for name, outline in outlines.items()}
    by_land = {
        frozenset((a, b))
        for a, b in combinations(outlines, 2)
        if _shared_edge(outlines[a], outlines[b])
    }
    borders = by_land | {frozenset(link.between) for link in links}
    drawing: MapDrawing = {
        "width": canvas.width,
        "height": canvas.height,
        "territories": {
            slug(name): {"path": _area_path(outline), "label": list(labels[name])}
            for name, outline in outlines.items()
        },
        "links": [
            {
                "between": [slug(name) for name in link.between],
                "path": "".join(_line_path(stroke) for stroke in link.strokes.geoms),
            }
            for link in links
        ],
        "backdrop": _area_path(backdrop),
        "credit": CREDIT,
    }
    return BuiltMap(_document(recipe, borders, labels), drawing, _faults(outlines, links))


def _outlines(
    recipe: Recipe, shapes: dict[str, Geometry], canvas: Canvas
) -> tuple[dict[str, Geometry], Geometry]:
    """Each territory's outline, and that of the land which is in none."""
    claims = {name: canvas.place(land) for name, land in claim_land(recipe, shapes).items()}
    for name, by in recipe.swell.items():
        islands = [part for part in polygons(claims[name]) if part.area > 3 * by]
        claims[name] = shapely.multipolygons(islands).buffer(by, quad_segs=3)
    wide = [part for part in polygons(claims[BACKDROP]) if part.buffer(-_NARROWEST_GAP).area]
    outlines = fit_together({**claims, BACKDROP: shapely.multipolygons(wide)})
    return outlines, outlines.pop(BACKDROP)


def _document(
    recipe: Recipe, borders: set[frozenset[str]], labels: dict[str, tuple[int, int]]
) -> MapDocument:
    return {
        "id": recipe.id,
        "name": recipe.name,
        "territories": [
            {
                "id": slug(name),
                "name": name,
                "continent": slug(region.name),
                "borders": [slug(other) for other in labels if {name, other} in borders],
                "capital": name == region.capital,
                "x": labels[name][0],
                "y": labels[name][1],
            }
            for region in recipe.continents
            for name in region.territories
        ],
        "continents": [
            {
                "id": slug(region.name),
                "name": region.name,
                "bonus": region.bonus or _fair_bonus(region, borders),
            }
            for region in recipe.continents
        ],
    }


def _fair_bonus(region: Region, borders: set[frozenset[str]]) -> int:
    """Pays for the territories to take, and twice more for those to guard."""
    members = set(region.territories)
    gates = {name for pair in borders if not pair <= members for name in pair & members}
    return round((len(members) + 2 * len(gates) - 1) / 3)


def _shared_edge(a: Geometry, b: Geometry) -> float:
    return (a.boundary & b.boundary).length if a.envelope.intersects(b.envelope) else 0


def _faults(outlines: dict[str, Geometry], links: list[SeaLink]) -> list[str]:
    faults = []
    linked = {frozenset(link.between) for link in links}
    for (a, first), (b, second) in combinations(outlines.items(), 2):
        edge = _shared_edge(first, second)
        if 0 < edge < _SHORTEST_BORDER:
            faults.append(f"the border of {a} and {b} is only {edge:.1f} long")
        elif edge and {a, b} in linked:
            faults.append(f"{a} and {b} meet on land, and need no line")
        elif not edge and {a, b} not in linked and first.dwithin(second, _NARROWEST_GAP):
            faults.append(f"{a} and {b} seem to touch, but have no border")
    for link in links:
        for name, outline in outlines.items():
            if name not in link.between and link.strokes.intersects(outline):
                faults.append(f"the line {' - '.join(link.between)} crosses {name}")
    return faults


def _area_path(outline: Geometry) -> str:
    # Holes run the other way round, so that either of SVG's fill rules leaves them open.
    parts = polygons(shapely.orient_polygons(outline))
    rings = (ring for part in parts for ring in (part.exterior, *part.interiors))
    paths = (_line_path(shapely.linestrings(ring.coords[:-1])) for ring in rings)
    # Rounding leaves a speck with fewer than three corners.
    return "".join(f"{path}z" for path in paths if path.count(",") >= 3)


def _line_path(line: Geometry) -> str:
    """Steps from point to point, which compress better than positions. They are in halves of a
    unit: the classic drawing is the largest part of the client's first load."""
    points = [(round(2 * x), round(2 * y)) for x, y in line.coords]
    steps = ((x2 - x1, y2 - y1) for (x1, y1), (x2, y2) in pairwise(points))
    moves = " ".join(f"{x / 2:g},{y / 2:g}" for x, y in steps if x or y)
    return f"M{points[0][0] / 2:g},{points[0][1] / 2:g}l{moves}"
