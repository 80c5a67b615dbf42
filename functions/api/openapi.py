import pkgutil
from functools import cache
from importlib import import_module
from typing import Any

from hegemon.catalogue import Catalogue, catalogue
from hegemon_service.http import Answer, Api, openapi
from hegemon_service.http.api import Route
from hegemon_service.http.schemas import lenient

handler = Api()


@handler.route("GET", "/openapi.json", public=True)
@cache
def read_openapi() -> dict[str, Any]:
    """This document."""
    return openapi.document(every_route())


@handler.route("GET", "/openapi-lenient.json", public=True)
def read_lenient_openapi() -> dict[str, Any]:
    """This document without closed lists, to generate a client that outlives this release."""
    document = read_openapi()
    return document | {"components": lenient(document["components"])}


@handler.route("GET", "/options", public=True)
def read_options() -> Answer[Catalogue]:
    """The options of a game with their labels, choices and clashes, to build a form from."""
    return Answer(catalogue(), {"Cache-Control": "public, max-age=300"})


def every_route() -> list[Route]:
    """The routes of all the functions, whose code is deployed together."""
    modules = [
        import_module(f"{package}.{module.name}")
        for package in ("api", "actions")
        for module in pkgutil.iter_modules(import_module(package).__path__)
    ]
    handlers = (getattr(module, "handler", None) for module in modules)
    return [route for each in handlers if isinstance(each, Api) for route in each.routes]
