"""The OpenAPI description, which is the reference for the routes and the socket's messages.

FastAPI describes what each route takes. This module adds what it gives, from the route's
``JsonReply[...]`` annotation. It does so at the first request for the description, so that reading
all the shapes doesn't slow the server's start.
"""

import ast
import inspect
import sys
from collections.abc import Iterator
from functools import cache
from importlib.metadata import version
from itertools import pairwise
from typing import Any, Literal, get_type_hints

from fastapi.openapi.utils import get_openapi
from fastapi.routing import APIRoute, APIRouter
from pydantic import ConfigDict, TypeAdapter, create_model
from pydantic.json_schema import GenerateJsonSchema
from pydantic_core import core_schema
from typing_extensions import is_typeddict

from topogames.aether import Move
from topogames.core.game import Json
from topogames.server.api.errors import ErrorReply
from topogames.server.api.routes import PREFIX, ROUTERS, aether, sockets, topogo
from topogames.server.api.routes.games import CreatedGame
from topogames.server.games.schemas import GameState, ListedGame

INTRODUCTION = """\
Everything that the browser app does, it does through these routes.

Seats count from 0. A game's id is all that a spectator needs. A token, sent as
`Authorization: Bearer TOKEN`, acts for one or more seats. A member's session is sent in the same
way, and acts for all their seats. Replies may gain keys in later releases.

A game can also be followed and played over a WebSocket at `/api/games/{id}/socket`. The schemas
`ClientMessage` and `ServerMessage` list its messages.
"""

EXTENSIONS: dict[Any, tuple[Any, ...]] = {
    GameState: (aether.AetherState, topogo.TopoGoState),
    ListedGame: (aether.AetherListing, topogo.TopoGoListing),
    CreatedGame: (GameState,),
}
"""An object of each of these shapes also has the keys of one of the shapes listed with it."""

_CLEARER_NAMES = {"Event": "GameEvent", "Kind": "EventKind", "Status": "PieceStatus"}
_REF = "#/components/schemas/{model}"


@cache
def describe_api() -> Json:
    api = APIRouter(prefix=PREFIX)
    for router in ROUTERS:
        api.include_router(router)
    description = get_openapi(
        title="topogames", version=version("topogames"), description=INTRODUCTION, routes=api.routes
    )
    routes = [route for each in ROUTERS for route in each.routes if isinstance(route, APIRoute)]
    refs, schemas = _schemas([ErrorReply, *filter(None, map(_shape_of, routes))])
    for route in routes:
        (method,) = route.methods or set()
        operation = description["paths"][PREFIX + route.path][method.lower()]
        summary, _, details = inspect.cleandoc(route.endpoint.__doc__ or "").partition("\n\n")
        operation.update(summary=summary, description=details)
        shape = _shape_of(route)
        content = _json(refs[shape]) if shape else {"text/plain": {"schema": {"type": "string"}}}
        failure = {"description": "An error. Nothing changed.", "content": _json(refs[ErrorReply])}
        success = {"description": "Success.", "content": content}
        operation["responses"] = {str(route.status_code or 200): success}
        operation["responses"] |= {"4XX": failure, "5XX": failure}
    # FastAPI's own shape for errors is never sent.
    taken = description["components"]["schemas"]
    del taken["HTTPValidationError"], taken["ValidationError"]
    description["components"]["schemas"] = dict(sorted((schemas | taken).items()))
    return description


def _shape_of(route: APIRoute) -> Any:
    """The shape of a route's JSON reply, or ``None`` for a route that replies with a file."""
    return getattr(get_type_hints(route.endpoint)["return"], "shape", None)


def _json(schema: Json) -> Json:
    return {"application/json": {"schema": schema}}


def _schemas(replies: list[Any]) -> tuple[dict[Any, Json], Json]:
    """A reference to each reply's schema, and all the schemas by name."""
    unions = {"ServerMessage": sockets.SERVER_MESSAGES, "ClientMessage": list(_client_messages())}
    shapes = [*replies, *EXTENSIONS]
    shapes += [shape for group in (*EXTENSIONS.values(), *unions.values()) for shape in group]
    # A dataclass's private fields may be of any type. In one tuple, every shape inherits this.
    config = ConfigDict(arbitrary_types_allowed=True)
    adapter: TypeAdapter[Any] = TypeAdapter(tuple[*shapes], config=config)  # type: ignore[valid-type]
    whole = adapter.json_schema(
        mode="serialization", ref_template=_REF, schema_generator=_Generator
    )
    refs, schemas = dict(zip(shapes, whole["prefixItems"], strict=True)), whole["$defs"]
    for shape, extensions in EXTENSIONS.items():
        schemas[shape.__name__]["oneOf"] = [refs[each] for each in extensions]
    for name, messages in unions.items():
        schemas[name] = {"oneOf": [refs[each] for each in messages]}
    schemas["Point"]["description"] = (
        "A point of TopoGo's space: x, y and z, and in the bulk also w."
    )
    return refs, {name: schema | {"title": name} for name, schema in schemas.items()}


def _client_messages() -> Iterator[Any]:
    """Each is the body that its type takes, with the two keys that every message may have."""
    for kind, body in sockets.CLIENT_MESSAGES.items():
        keys: Json = {"type": (Literal[kind], ...), "id": (sockets.MessageId, None)}
        yield create_model(f"{kind.title()}Message", __base__=body, **keys)


class _Generator(GenerateJsonSchema):
    """Describes a dataclass as the games write it: every public field, and a move as its text."""

    def dataclass_schema(self, schema: core_schema.DataclassSchema) -> Json:
        if schema["cls"] is Move:
            return {"type": "string", "description": "A move of Aether, such as `a1xb3`."}
        return _with_descriptions(super().dataclass_schema(schema), schema["cls"])

    def typed_dict_schema(self, schema: core_schema.TypedDictSchema) -> Json:
        return _with_descriptions(super().typed_dict_schema(schema), schema["cls"])

    def field_is_present(self, field: Any) -> bool:
        return not field.get("name", "").startswith("_")

    def field_is_required(self, field: Any, total: bool) -> bool:
        return field["type"] == "dataclass-field" or super().field_is_required(field, total)

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def tuple_schema(self, schema: core_schema.TupleSchema) -> Json:
        """In a reply, a ``tuple[float, ...]`` is always a point of TopoGo."""
        items = [item["type"] for item in schema["items_schema"]]
        if items == ["float"] and "variadic_item_index" in schema:
            point = core_schema.list_schema(core_schema.float_schema(), ref="Point")
            return self.generate_inner(point)
        return super().tuple_schema(schema)

    def normalize_name(self, name: str) -> str:
        """A shape is called ``PairJson`` only to set it apart from the class ``Pair``."""
        name = super().normalize_name(name).removesuffix("Json")
        return _CLEARER_NAMES.get(name, name)


def _with_descriptions(schema: Json, shape: type) -> Json:
    """Describe each key by the docstring under it.

    Pydantic can do this too, but it misses the keys that a ``TypedDict`` inherits.
    """
    for base in getattr(shape, "__orig_bases__", ()):
        if is_typeddict(base):
            _with_descriptions(schema, base)
    for key, property_schema in schema["properties"].items():
        if text := _docstrings(shape.__module__).get((shape.__name__, key)):
            property_schema["description"] = text
    return schema


@cache
def _docstrings(module: str) -> dict[tuple[str, str], str]:
    """The docstrings of a module's fields, by the names of the class and the field."""
    found = {}
    for owner in ast.parse(inspect.getsource(sys.modules[module])).body:
        if isinstance(owner, ast.ClassDef):
            for statements in pairwise(owner.body):
                match statements:
                    case ast.AnnAssign(ast.Name(key)), ast.Expr(ast.Constant(str(text))):
                        found[owner.name, key] = " ".join(text.split())
    return found
