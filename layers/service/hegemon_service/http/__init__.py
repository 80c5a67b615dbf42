"""The HTTP edge: routes, validation and errors, the same for every function."""

from hegemon_service.common.callers import Caller
from hegemon_service.common.paging import Page
from hegemon_service.http.api import Answer, Api
from hegemon_service.http.inputs import Body, PageQuery, Query
from hegemon_service.http.request import Request

__all__ = ["Answer", "Api", "Body", "Caller", "Page", "PageQuery", "Query", "Request"]
