"""Aether's coach: insight, marks, reviews, puzzles and lessons. Nothing here is stored."""

import asyncio
from collections.abc import Callable
from functools import cache, lru_cache, partial
from typing import Annotated, TypeVar

from fastapi import APIRouter, Depends, Query, Request, Response
from pydantic import Field
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from typing_extensions import TypedDict

from topogames import aether
from topogames.aether.adapter.game import GAME, AetherTable
from topogames.aether.adapter.schemas import AetherView
from topogames.aether.coach.attempts import Attempt
from topogames.aether.coach.lessons.steps import Lesson
from topogames.aether.coach.puzzles import Kind
from topogames.aether.coach.review import NODES as REVIEW_NODES
from topogames.aether.coach.serialise import to_json
from topogames.aether.rules import variants
from topogames.core.errors import InputError, LimitError, quoted
from topogames.core.game import OutOfTurnError
from topogames.server.api.access import GameId
from topogames.server.api.bodies import Body
from topogames.server.api.replies import JsonReply
from topogames.server.api.routes.aether import DrawAfter, draw_limit
from topogames.server.api.routes.games import download
from topogames.server.api.visitors import Server, check_connected
from topogames.server.games.match import Match
from topogames.server.services import Services

T = TypeVar("T")

MAX_TIME = 10.0
MAX_REVIEWED_PLIES = 1000
FULL_EFFORT_PLIES = 250
"""A longer game shares the nodes of this many plies."""
MAX_ATTEMPT = 200

router = APIRouter(tags=["coach"])


async def _search(request: Request, work: Callable[[], T]) -> T:
    server: Services = request.app.state.services

    async def wait_for_kernel() -> None:
        """Another process compiles it. A client that leaves meanwhile gives up its place."""
        await check_connected(request)
        while server.warm_up.ready_at(GAME.name) is None:
            await asyncio.sleep(0.1)
            await check_connected(request)

    return await server.queues.coach.run(work, first=wait_for_kernel)


def _board(
    position: str | None = None, draw_after: DrawAfter = variants.DEFAULT_DRAW_AFTER
) -> aether.Board:
    limit = draw_limit(draw_after)
    if position is None:
        return aether.Board(draw_after=limit)
    return aether.Board.from_text(position, draw_after=limit)


Position = Annotated[aether.Board, Depends(_board)]


class AttemptBody(Body):
    moves: list[str] = Field(
        max_length=MAX_ATTEMPT,
        description="The person's moves, with the replies between them. With none, get a hint.",
    )


class Study(AetherView):
    insight: aether.Insight


@router.get("/aether/study")
def study(board: Position, move: str | None = None) -> JsonReply[Study]:
    """Get a position with what the coach sees in it, after `move` if there is one.

    `position` is the 7×7 start by default. Nothing is searched.
    """
    if move:
        board.push(move)
    # The phase must not depend on whether the position was sent, or the move that leads to it.
    alone = aether.Board.from_text(board.to_text(), draw_after=board.draw_after)
    return JsonReply({**AetherTable(board).view(None), "insight": to_json(aether.insight(alone))})


@router.get("/aether/marks")
async def marks(
    request: Request, board: Position, time: Annotated[float, Query(gt=0, le=MAX_TIME)] = 1.0
) -> JsonReply[aether.Marks]:
    """Mark each legal move as winning, safe, losing or unknown, within `time` seconds.

    Like every search, this waits for the engine to compile, and gets a 503 if too many are waiting.
    """
    return await _search(request, lambda: JsonReply(to_json(aether.mark_moves(board, time))))


@router.get("/aether/openings")
async def openings(
    request: Request, board: Position, time: Annotated[float, Query(gt=0, le=MAX_TIME)] = 1.0
) -> JsonReply[aether.OpeningTable]:
    """Group a position's safe moves by symmetry, each with its value and its losing replies."""
    return await _search(request, lambda: JsonReply(to_json(aether.opening_table(board, time))))


@router.get("/games/{id}/review")
async def get_review(request: Request, server: Server, game_id: GameId) -> JsonReply[aether.Review]:
    """Find an Aether game's blunders and missed wins.

    A game of more than 250 plies is searched less deeply in each position.
    """
    record = await server.queues.quick.run(partial(_record_to_review, await server.read(game_id)))
    return await _search(request, lambda: JsonReply(to_json(_review(record))))


@router.get("/games/{id}/review/record", response_class=Response)
async def get_reviewed_record(request: Request, server: Server, game_id: GameId) -> Response:
    """Download an Aether game's record with its review written in."""
    match = await server.read(game_id)
    record = await server.queues.quick.run(partial(_record_to_review, match))
    text = await _search(request, lambda: _review(record).annotated().to_text())
    return download(match, text, "-review")


def _record_to_review(match: Match) -> str:
    table = match.table
    if not isinstance(table, AetherTable):
        raise InputError("only a game of Aether can be reviewed")
    if match.setup.is_competitive and table.playing():
        raise OutOfTurnError("a rated game or a tournament's can be reviewed once it is over")
    if table.board.ply > MAX_REVIEWED_PLIES:
        raise LimitError(
            f"the server reviews at most {MAX_REVIEWED_PLIES:,} plies; export the game and run "
            "topogames aether review"
        )
    return match.record()


@lru_cache(maxsize=16)
def _review(text: str) -> aether.Review:
    record = aether.read_records(text)[0]
    plies = max(len(record.moves), FULL_EFFORT_PLIES)
    return aether.review(record, REVIEW_NODES * FULL_EFFORT_PLIES // plies)


@cache
def _puzzles() -> dict[str, aether.Puzzle]:
    return {puzzle.id: puzzle for puzzle in aether.load_puzzles()}


class ListedPuzzle(TypedDict):
    id: str
    kind: Kind
    grade: int
    size: int
    position: str


class Puzzles(TypedDict):
    puzzles: list[ListedPuzzle]


@router.get("/aether/puzzles")
def list_puzzles() -> JsonReply[Puzzles]:
    """List the built-in puzzles, easiest first, without their solutions."""
    puzzles: list[ListedPuzzle] = [
        {"id": p.id, "kind": p.kind, "grade": p.grade, "size": p.size, "position": p.position}
        for p in sorted(_puzzles().values(), key=lambda puzzle: (puzzle.grade, puzzle.size))
    ]
    return JsonReply({"puzzles": puzzles})


@router.post("/aether/puzzles/{id}/attempt")
async def attempt_puzzle(request: Request, id: str, body: AttemptBody) -> JsonReply[Attempt]:
    """Judge the moves so far in a puzzle."""
    puzzle = (await run_in_threadpool(_puzzles)).get(id)
    if puzzle is None:
        raise HTTPException(404, f"there is no puzzle {quoted(id)}")
    return JsonReply(to_json(await _search(request, lambda: puzzle.attempt(body.moves))))


class Lessons(TypedDict):
    lessons: list[Lesson]


@router.get("/aether/lessons")
def list_lessons() -> JsonReply[Lessons]:
    """List the lessons, in the order in which to take them."""
    return JsonReply({"lessons": to_json(aether.lessons())})


@router.post("/aether/lessons/{id}/attempt")
async def attempt_step(request: Request, id: str, body: AttemptBody) -> JsonReply[Attempt]:
    """Judge the moves so far in a lesson's step, which `id` names."""
    step = next((s for lesson in aether.lessons() for s in lesson.steps if s.id == id), None)
    if step is None:
        raise HTTPException(404, f"no lesson has a step {quoted(id)}")
    return JsonReply(to_json(await _search(request, lambda: step.attempt(body.moves))))
