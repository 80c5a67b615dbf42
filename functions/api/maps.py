from typing import Annotated

from pydantic import Field

from hegemon.maps import MapDocument, MapDrawing
from hegemon_service.common.callers import refuse_guest
from hegemon_service.common.fields import BLANK_AS_EMPTY
from hegemon_service.common.problems import Code, Problem
from hegemon_service.http import Answer, Api, Caller, Page, PageQuery, Query, Request
from hegemon_service.maps import catalogue
from hegemon_service.maps.catalogue import UploadedMap
from hegemon_service.stores.accounts import Account
from hegemon_service.stores.maps import MapSummary

handler = Api()

_CACHED = {"Cache-Control": "public, max-age=86400"}


class UploadQuery(Query):
    name: Annotated[str, Field(max_length=80), BLANK_AS_EMPTY] | None = Field(
        None, description="By default the file's own."
    )
    capitals: str = Field("", description="Ids of territories, with commas between.")


@handler.route("GET", "/maps", public=True)
def list_maps(query: PageQuery) -> Page[MapSummary]:
    """The built-in maps, then the uploaded ones from the newest."""
    return catalogue.page(query)


@handler.route("GET", "/maps/{map_id}", public=True)
def read_map(map_id: str) -> Answer[MapDocument]:
    """A map's territories, borders and continents. They never change."""
    return Answer(catalogue.document_of(map_id), _CACHED)


@handler.route("GET", "/maps/{map_id}/drawing", public=True)
def read_drawing(map_id: str) -> Answer[MapDrawing]:
    """The outlines of a built-in map. An uploaded one is drawn from its points and borders."""
    return Answer(catalogue.drawing_of(map_id), _CACHED)


@handler.route("POST", "/maps", status=201, takes_file=True, headers=("Idempotency-Key",))
def upload_map(
    request: Request, caller: Caller, account: Account, query: UploadQuery
) -> UploadedMap:
    """Add a map: a Domination, Conquest or JSON file of up to 1 MB and 500 territories.

    A `charset` in the Content-Type is obeyed. Without one the encoding is detected.
    """
    refuse_guest(account, "upload a map")
    if request.is_garbled:
        detail = "The map is not in UTF-8, so send it as application/octet-stream, not as text."
        raise Problem(Code.INVALID_MAP, detail, line=None)
    capitals = [each.strip() for each in query.capitals.split(",") if each.strip()]
    return catalogue.upload(caller, request.content, request.charset, query.name, capitals)
