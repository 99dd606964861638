"""Refusals, and the one shape in which every error is sent."""

import json
from collections.abc import Mapping
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.responses import JSONResponse

from topogames.core.errors import InputError, LimitError, quoted
from topogames.core.game import OutOfTurnError
from topogames.server.storage import StorageError


class JsonReply(JSONResponse):
    """Escapes all but ASCII, so that no text that a user sent can fail to encode."""

    def render(self, content: Any) -> bytes:
        return json.dumps(content, allow_nan=False, separators=(",", ":")).encode()


def error_reply(
    status: int, message: str, line: int | None = None, headers: Mapping[str, str] | None = None
) -> JsonReply:
    return JsonReply({"error": {"message": message, "line": line}}, status, headers)


def unauthorized(message: str) -> HTTPException:
    return HTTPException(401, message, {"WWW-Authenticate": "Bearer"})


def handle_errors(app: FastAPI) -> None:
    expected = (HTTPException, RequestValidationError, ClientDisconnect, InputError, StorageError)
    for kind in (*expected, Exception):
        app.add_exception_handler(kind, _reply)


async def _reply(request: Request, error: Exception) -> JsonReply:
    match error:
        case HTTPException(status_code=400):
            return error_reply(422, "the body is not JSON that can be read")
        case HTTPException():
            return error_reply(error.status_code, error.detail, headers=error.headers)
        case RequestValidationError():
            return error_reply(422, _explain(error.errors()[0]))
        case ClientDisconnect():
            return error_reply(422, "the body was cut short")
        case OutOfTurnError():
            return error_reply(409, error.message)
        case InputError():
            status = 413 if isinstance(error, LimitError) else 422
            return error_reply(status, error.message, error.line)
        case StorageError():
            return error_reply(503, error.reason)
    return error_reply(500, "the server failed; its log has the details")


def _explain(problem: Mapping[str, Any]) -> str:
    if problem["type"] == "json_invalid":
        return f"the body is not valid JSON: {problem['ctx']['error']}"
    name = ".".join(map(str, problem["loc"][1:]))
    if not name:
        return "the body must be a JSON object, sent as Content-Type: application/json"
    if problem["type"] == "missing":
        return f"{name} is missing"
    if problem["type"] == "extra_forbidden":
        return f"unknown key {quoted(name)}"
    if problem["type"] in ("model_type", "model_attributes_type"):
        return f"{name} must be a JSON object"
    message: str = problem["msg"].removeprefix("Value error, ")
    return f"{name}: {message[:1].lower()}{message[1:]}"
