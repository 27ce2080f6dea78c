"""What a program that was written against one OpenAPI 3.0 schema would trip over in the next."""

from math import inf

UPPER_LIMITS = ("maximum", "maxLength", "maxItems", "maxProperties")
LOWER_LIMITS = {"minimum": -inf, "minLength": 0, "minItems": 0, "minProperties": 0}
NARROWING = ("pattern", "format", "multipleOf", "uniqueItems", "exclusiveMinimum", "exclusiveMaximum")


def breaking_changes(released, current):
    old_paths, new_paths = (_inlined(schema["paths"], schema) for schema in (released, current))
    for path, operations in old_paths.items():
        for method, old in operations.items():
            route = f"{method.upper()} {path}"
            if new := new_paths.get(path, {}).get(method):
                yield from (f"{route}: {change}" for change in _operation(old, new))
            else:
                yield f"{route}: is gone"


def _inlined(node, schema, within=()):
    """Without `$ref` and `allOf`. A schema that contains itself is compared at its first level."""
    if isinstance(node, list):
        return [_inlined(each, schema, within) for each in node]
    if not isinstance(node, dict):
        return node
    if reference := node.get("$ref"):
        *_, kind, name = reference.split("/")
        target = {} if reference in within else schema["components"][kind][name]
        return _inlined(target, schema, (*within, reference))
    node = {key: _inlined(value, schema, within) for key, value in node.items()}
    for part in node.pop("allOf", []):
        properties = part.get("properties", {}) | node.get("properties", {})
        required = part.get("required", []) + node.get("required", [])
        node = part | node | {"properties": properties, "required": required}
    return node


def _operation(old, new):
    before, after = (way.get("security") or [{}] for way in (old, new))
    if {} not in after and any(way not in after for way in before):
        yield "asks for other credentials"
    yield from _input(_parameters(old), _parameters(new), "parameters")
    before, after = old.get("requestBody", {}), new.get("requestBody", {})
    if after.get("required") and not before.get("required"):
        yield "the body is newly required"
    yield from _content(before, after, _input, "body")
    for status, response in old["responses"].items():
        if status in new["responses"]:
            yield from _content(response, new["responses"][status], _output, f"response {status}")
        elif status.startswith("2"):
            yield f"response {status} is gone"


def _parameters(operation):
    named = {f"{each['in']}.{each['name']}": each for each in operation.get("parameters", [])}
    return {
        "properties": {name: each["schema"] for name, each in named.items()},
        "required": [name for name, each in named.items() if each.get("required")],
    }


def _content(old, new, compare, where):
    for kind, media in old.get("content", {}).items():
        if kind in new.get("content", {}):
            yield from compare(media.get("schema", {}), new["content"][kind].get("schema", {}), where)
        else:
            yield f"{where} as {kind} is gone"


def _input(old, new, where):
    """Whatever was accepted must still be."""
    if "oneOf" in old or "oneOf" in new:
        if not all(any(not any(_input(a, b, where)) for b in _choices(new)) for a in _choices(old)):
            yield f"{where} no longer takes one of its forms"
        return
    if not _fits(old.get("type"), new.get("type")):
        yield f"{where} has another type"
    if old.get("nullable") and not new.get("nullable"):
        yield f"{where} may no longer be null"
    if "enum" in new and ("enum" not in old or not set(old["enum"]) <= set(new["enum"])):
        yield f"{where} takes fewer values"
    for name in sorted(set(new.get("required", [])) - set(old.get("required", []))):
        yield f"{where}.{name} is newly required"
    yield from (f"{where} has a tighter {limit}" for limit in _tightened(old, new))
    yield from _parts(old, new, _input, where)


def _tightened(old, new):
    yield from (limit for limit in UPPER_LIMITS if new.get(limit, inf) < old.get(limit, inf))
    yield from (limit for limit, none in LOWER_LIMITS.items() if new.get(limit, none) > old.get(limit, none))
    yield from (limit for limit in NARROWING if new.get(limit) and new[limit] != old.get(limit))
    if new.get("additionalProperties") is False and old.get("additionalProperties") is not False:
        yield "additionalProperties"


def _output(old, new, where):
    """Whatever was promised must still come. A new field, or a new value of an enum, may come too."""
    if "oneOf" in old or "oneOf" in new:
        if not all(any(not any(_output(a, b, where)) for a in _choices(old)) for b in _choices(new)):
            yield f"{where} has a new form"
        return
    # An integer's format depends on the database.
    promised = old.get("format") if old.get("type") == "string" else None
    if not _fits(new.get("type"), old.get("type")) or promised not in (None, new.get("format")):
        yield f"{where} has another type"
    if new.get("nullable") and not old.get("nullable"):
        yield f"{where} may now be null"
    for name in sorted(set(old.get("required", [])) - set(new.get("required", []))):
        if name in new.get("properties", {}):
            yield f"{where}.{name} may now be absent"
    yield from _parts(old, new, _output, where)


def _parts(old, new, compare, where):
    for name, part in old.get("properties", {}).items():
        if name in new.get("properties", {}):
            yield from compare(part, new["properties"][name], f"{where}.{name}")
        else:
            yield f"{where}.{name} is gone"
    for inner in ("items", "additionalProperties"):
        if isinstance(old.get(inner), dict) and isinstance(new.get(inner, {}), dict):
            yield from compare(old[inner], new.get(inner, {}), f"{where}[]")


def _choices(schema):
    shared = {key: value for key, value in schema.items() if key != "oneOf"}
    return [shared | choice for choice in schema.get("oneOf", [{}])]


def _fits(given, taken):
    return taken in (None, given) or (given, taken) == ("integer", "number")
