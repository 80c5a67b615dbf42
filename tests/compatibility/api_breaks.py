"""What in a later OpenAPI document would break a client that was written for an earlier one.

Whatever could be sent must still be taken, and whatever is answered must still fit the old shape.
An answer may gain fields, and an enumeration or a tagged union in it new members. It may also be
described more exactly: by a format, an enumeration, or a union that shares out its fields.
"""

_WORDS = {"title", "description", "examples", "deprecated"}
_LEAST = ("minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties")
_MOST = ("maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties")
_PARTS = ("items", "additionalProperties", "propertyNames")
_RESTRICTIONS = ("format", "pattern")
_DEFAULT = ("default", "x-default")
_UNDERSTOOD = {
    *_RESTRICTIONS,
    *_DEFAULT,
    *_WORDS,
    *_LEAST,
    *_MOST,
    *_PARTS,
    "type",
    "enum",
    "properties",
    "required",
    "discriminator",
}
_ANY_TYPE = ("object", "array", "string", "number", "boolean", "null")


def breaks(released, present):
    """Each break as a line that says where it is."""
    comparison = _Comparison(released, present)
    found = [] if released["servers"] == present["servers"] else ["the base path has changed"]
    for path, operations in released["paths"].items():
        for method, old in operations.items():
            new = present["paths"].get(path, {}).get(method)
            lines = comparison.operation(old, new) if new else ["is gone"]
            found += [f"{method.upper()} {path}: {line}" for line in lines]
    return found


class _Comparison:
    def __init__(self, released, present):
        self.released = released
        self.present = present

    def operation(self, old, new):
        if old["operationId"] != new["operationId"]:
            yield "has another operationId"
        needs = new.get("security", self.present["security"])
        if needs and needs != old.get("security", self.released["security"]):
            yield "needs other credentials"
        yield from self.schema(_inputs(old), _inputs(new), "request", sent=True)
        for status in new["responses"].keys() - old["responses"].keys():
            if status.startswith(("2", "3")) and not (status == "304" and _newly_tagged(old, new)):
                yield f"may now answer {status}"
        for status, answer in old["responses"].items():
            if status not in new["responses"]:
                yield f"no longer answers {status}"
                continue
            was = _outputs(_resolved(answer, self.released))
            now = _outputs(_resolved(new["responses"][status], self.present))
            yield from self.schema(was, now, status, sent=False)

    def schema(self, old, new, place, sent):
        olds, news = _forms(old, self.released), _forms(new, self.present)
        return self.taken(olds, news, place) if sent else self.answered(olds, news, place)

    def taken(self, olds, news, place):
        """Each form that could be sent has to fit some new form."""
        for old in olds:
            tries = [list(self.form(old, new, place, True)) for new in news if _fits(old, new)]
            yield from min(tries, key=len, default=[f"{place} no longer takes {old['type']}"])

    def answered(self, olds, news, place):
        """Each new form has to fit an old one, and together they have to keep all that it had."""
        heirs = [[] for _ in olds]
        for new in news:
            tag, tries = _tag(new, self.present), []
            fitting = [(index, old) for index, old in enumerate(olds) if _fits(new, old)]
            for index, old in fitting:
                if tag is None or _tag(old, self.released) in (None, tag):
                    lines = list(self.form(old, new, place, False))
                    tries.append((("enum" in old) != ("enum" in new), len(lines), index, lines))
            if tries:
                *_, index, lines = min(tries)
                heirs[index].append(lines)
            elif not fitting:
                yield f"{place} may now be {new['type']}"
        for old, complaints in zip(olds, heirs, strict=True):
            if not complaints and (tag := _tag(old, self.released)):
                yield f"{place} has lost {tag!r}"
            for line in dict.fromkeys(line for lines in complaints for line in lines):
                if not _is_loss(line) or all(_also_lacks(lines, line) for lines in complaints):
                    yield line

    def form(self, old, new, place, sent):
        narrow, wide = (old, new) if sent else (new, old)
        for bound in (*_LEAST, *_MOST):
            sign = 1 if bound in _MOST else -1
            if bound in wide and (bound not in narrow or sign * (narrow[bound] - wide[bound]) > 0):
                yield f"{place} has another {bound}"
        if "enum" in new and (sent or "enum" in old):
            lost = [each for each in old.get("enum", ["anything else"]) if each not in new["enum"]]
            yield from (f"{place} has lost {each!r}" for each in lost)
        elif "enum" in old and not sent:
            yield f"{place} is no longer an enumeration"
        for keyword in _RESTRICTIONS:
            if keyword in wide and wide[keyword] != narrow.get(keyword):
                yield f"{place} has another {keyword}"
        if sent and _default(old) and _default(old) != _default(new):
            yield f"{place} has another default"
        for name in sorted(set(wide.get("required", ())) - set(narrow.get("required", ()))):
            yield f"{place}.{name} {'is now required' if sent else 'may now be missing'}"
        for name, field in old.get("properties", {}).items():
            if name in new.get("properties", {}):
                yield from self.schema(field, new["properties"][name], f"{place}.{name}", sent)
            else:
                yield f"{place}.{name} is gone"
        for part in _PARTS:
            if part in old or part in new:
                yield from self.schema(old.get(part, True), new.get(part, True), f"{place}[]", sent)
        # A keyword that this check cannot reason about must not change at all.
        for keyword in sorted((old.keys() | new.keys()) - _UNDERSTOOD):
            more_exact = keyword == "format" and keyword not in old and not sent
            if old.get(keyword) != new.get(keyword) and not more_exact:
                yield f"{place} has another {keyword}"


def _fits(narrow, wide):
    return narrow["type"] == wide["type"] or (narrow["type"], wide["type"]) == ("integer", "number")


def _default(form):
    """As a list of one or none, since null is a default too."""
    return [form[keyword] for keyword in _DEFAULT if keyword in form]


def _tag(form, document):
    """What tells a member of a tagged union from the others."""
    if "discriminator" not in form:
        return None
    [tag] = _forms(form["properties"][form["discriminator"]["propertyName"]], document)
    return " or ".join(tag["enum"])


def _is_loss(line):
    return line.endswith(" is gone") or " has lost " in line


def _also_lacks(lines, loss):
    """Whether a form with these complaints lacks the same thing, or the field that holds it."""
    gone = [line.removesuffix(" is gone") for line in lines if line.endswith(" is gone")]
    return loss in lines or loss.startswith(tuple(f + mark for f in gone for mark in " .["))


def _forms(schema, document):
    """The alternatives that a schema allows, each of a single type."""
    if isinstance(schema, bool):
        return _forms({}, document) if schema else []
    own = dict(_resolved(schema, document))
    if "const" in own:
        own["enum"] = [own.pop("const")]
    if choices := own.pop("anyOf", None) or own.pop("oneOf", None):
        return [form | own for choice in choices for form in _forms(choice, document)]
    types = own.get("type", _ANY_TYPE)
    return [own | {"type": each} for each in ([types] if isinstance(types, str) else types)]


def _resolved(node, document):
    if "$ref" not in node:
        return node
    _, _, kind, name = node["$ref"].split("/")
    return document["components"][kind][name] | {k: v for k, v in node.items() if k != "$ref"}


def _newly_tagged(old, new):
    """A 304 answers only an ETag of the route's, and the release gave out none."""
    before, now = ({each["name"] for each in op.get("parameters", ())} for op in (old, new))
    return "If-None-Match" in now - before


def _inputs(operation):
    """Parameters and body as the fields of one object, so that one comparison serves for all."""
    body = operation.get("requestBody", {})
    fields = {f"{each['in']} {each['name']}": each for each in operation["parameters"]}
    for media_type, content in body.get("content", {}).items():
        fields[media_type] = content | {"required": body.get("required")}
    return _as_object(fields)


def _outputs(response):
    return _as_object(response.get("headers", {}) | response.get("content", {}))


def _as_object(fields):
    return {
        "type": "object",
        "properties": {name: field["schema"] for name, field in fields.items()},
        "required": [name for name, field in fields.items() if field.get("required")],
    }
