"""The surface of a running server: its routes, schemas and metrics. See `surface.py`."""

import json
import re

import yaml
from prometheus_client.parser import text_string_to_metric_families

from tests.harness.api import HUMAN
from tests.harness.hooks import Hook

# A release's `Game.sample`, importer and pack reader refuse what they do not know in these.
_CLOSED = re.compile(r"(Photosynthesis|Solstice|Mariposas|Daybreak)(View|Options|Move)")
_LABELS_WITH_FIXED_VALUES = ("operation", "queue")


def contract(api):
    return described_by(_openapi(api))


def described_by(openapi):
    routes, calls = list(_operations(openapi["paths"])), list(_operations(openapi.get("webhooks", {})))
    requests = [one.get("requestBody") for *_, one in routes] + [one["responses"] for *_, one in calls]
    answers = [one["responses"] for *_, one in routes] + [one.get("requestBody") for *_, one in calls]
    schemas = openapi["components"]["schemas"]
    sent, received = _reached_from(requests, openapi), _reached_from(answers, openapi)
    closed = _reached_from([{"$ref": _SCHEMA + name} for name in filter(_CLOSED.fullmatch, schemas)], openapi)

    surface = {f"{method} {path}": list(_operation(one, openapi)) for method, path, one in routes + calls}
    for name, schema in schemas.items():
        facts, required = list(_shape(schema)), schema.get("required", [])
        facts += [f"requires {member}" for member in required if _SCHEMA + name in sent]
        facts += [f"always has {member}" for member in required if _SCHEMA + name in received]
        surface[f"schema {name}"] = facts + ["closed"] * (_SCHEMA + name in closed)
    return surface


_SCHEMA = "#/components/schemas/"


def _openapi(api):
    return yaml.load(api.get("/openapi.yaml").content, getattr(yaml, "CSafeLoader", yaml.SafeLoader))


def _operations(paths):
    return ((method.upper(), path, one) for path, methods in paths.items() for method, one in methods.items())


def _resolved(node, openapi):
    if "$ref" not in node:
        return node
    _, _, section, name = node["$ref"].split("/")
    return openapi["components"][section][name]


def _reached_from(start, openapi):
    """Every reference that `start` leads to."""
    reached, unread = set(), [start]
    while unread:
        new = set(re.findall(r'"\$ref": "([^"]+)"', json.dumps(unread.pop()))) - reached
        reached |= new
        unread += [_resolved({"$ref": reference}, openapi) for reference in new]
    return reached


def _operation(operation, openapi):
    yield f"is {operation['operationId']}"
    for parameter in (_resolved(one, openapi) for one in operation.get("parameters", [])):
        name = f"{parameter['in']} {parameter['name']}"
        yield from _shape(parameter["schema"], name)
        if parameter.get("required"):
            yield f"requires {name}"
    body = operation.get("requestBody", {})
    if body.get("required"):
        yield "requires a body"
    for name, part in {"body": body, **operation["responses"]}.items():
        if "$ref" in part:  # One of the problems, which all have one schema.
            yield f"answers {name}"
            continue
        yield from [f"answers {name}"] * (name != "body")
        yield from (f"{name} has {header}" for header in part.get("headers", {}))
        for media_type, content in part.get("content", {}).items():
            yield from _shape(content.get("schema", {}), f"{name} {media_type}")


def _shape(schema, where="."):
    """What a value may be. An alternative or a member that is added only adds facts."""
    if not isinstance(schema, dict):
        return
    types = schema.get("type", [])
    forms = [types] if isinstance(types, str) else list(types)
    forms += [schema["$ref"].removeprefix(_SCHEMA)] if "$ref" in schema else []
    forms += map(json.dumps, [schema["const"]] if "const" in schema else schema.get("enum", []))
    alternatives = [one for keyword in ("oneOf", "anyOf", "allOf") for one in schema.get(keyword, [])]
    yield from (f"{where}: {form}" for form in forms or ["anything"] * (not alternatives))
    for alternative in alternatives:
        yield from _shape(alternative, where)
    for name, member in schema.get("properties", {}).items():
        yield from _shape(member, f"{where.rstrip('.')}.{name}")
    for inner in (schema.get("items"), schema.get("additionalProperties"), *schema.get("prefixItems", [])):
        yield from _shape(inner, f"{where}[]")


def use_everything(api):
    """Call each route, and have a bot called, since a metric shows its labels only once it has counted."""
    for method, path, _ in _operations(_openapi(api)["paths"]):
        api.request(method, re.sub(r"\{\w+\}", "a" * 20, path.replace("{seat}", "0")))
    with Hook() as hook:
        bot = hook.register(api)
        api.create(seats=[bot.seat(), HUMAN])
        bot.deliveries()


def metrics(api):
    surface = {}
    for family in text_string_to_metric_families(api.get("/metrics").text):
        facts = surface[f"metric {family.name}"] = {f"is a {family.type}"}
        for labels in (sample.labels for sample in family.samples):
            facts |= {f"has {name}" for name in labels}
            facts |= {f"{name} may be {labels[name]}" for name in _LABELS_WITH_FIXED_VALUES if name in labels}
    return surface
