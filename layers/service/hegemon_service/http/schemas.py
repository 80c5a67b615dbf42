"""The JSON schemas of the OpenAPI document, in the forms that client generators read correctly."""

import json
import re
from collections.abc import Mapping
from functools import cache
from typing import Any

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema

Json = dict[str, Any]

REFERENCE = "#/components/schemas/{model}"


class Generator(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: Any) -> bool:
        """A generator names a class after its title, and would meet many a "Type" and "Kind"."""
        return False


def describe(types: Mapping[str, Any]) -> tuple[Json, Json]:
    """The schema of each type under its key, and the components that these refer to."""
    adapter = cache(TypeAdapter)  # a view's takes long to build, and every action answers one
    schemas, definitions = TypeAdapter.json_schemas(
        [(key, "validation", adapter(each)) for key, each in types.items()],
        ref_template=REFERENCE,
        schema_generator=Generator,
    )
    components = definitions["$defs"]
    for name, component in components.items():
        if page := re.fullmatch(r"Page_(\w+)_", name):  # pydantic calls every one "Page"
            component["title"] = f"{page[1]}Page"
        for field in component.get("properties", {}).values():
            _restate_default(field)
    return {key: schema for (key, _), schema in schemas.items()}, components


def _restate_default(field: Json) -> None:
    """openapi-typescript takes a field with a `default` to be always there, even in a request."""
    if "default" not in field:
        return
    value = field["x-default"] = field.pop("default")
    if value is not None:
        field["description"] = (
            f"{field.get('description', '')} By default `{json.dumps(value)}`.".lstrip()
        )


def inlined(schema: Json, definitions: Json) -> Json:
    """A query's schema without references, and without null, which a query string cannot say."""
    own = {key: value for key, value in schema.items() if value is not None}
    choices = [choice for choice in own.get("anyOf", ()) if choice != {"type": "null"}]
    if len(choices) == 1:
        del own["anyOf"]
        own = choices[0] | own
    if "$ref" in own:
        own = definitions[own.pop("$ref").rpartition("/")[2]] | own
    return own


def lenient(node: Any) -> Any:
    """A copy in which an enumeration is its plain type, and a tagged union takes any object."""
    if isinstance(node, list):
        return [lenient(each) for each in node]
    if not isinstance(node, dict):
        return node
    own = {key: lenient(value) for key, value in node.items()}
    if isinstance(own.get("enum"), list):
        own["examples"] = own.pop("enum")
    if "oneOf" in own and own.pop("discriminator", None):
        own["anyOf"] = [*own.pop("oneOf"), {"type": "object"}]
    return own
