"""TopoGo's coach and editor: goals, hints, reviews, puzzles and designs. Nothing here is stored.

Slow work comes in steps of about a second, a request each, so that a page can show its progress.
"""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Annotated, Literal, NotRequired

from fastapi import APIRouter, Request
from pydantic import Field
from starlette.exceptions import HTTPException
from typing_extensions import TypedDict

from topogames.core.errors import InputError
from topogames.core.game import Json, OutOfTurnError
from topogames.core.schemas import JsonOf
from topogames.server.api.access import GameId, Player
from topogames.server.api.bodies import Body, Count
from topogames.server.api.replies import JsonReply, Shape
from topogames.server.api.routes.topogo import (
    NEEDS_ENGINE,
    Menu,
    RulesetJson,
    as_viewer,
    simulate,
    table_of,
)
from topogames.server.api.visitors import Server, check_connected
from topogames.server.games.service import check_seats
from topogames.server.services import Services
from topogames.topogo import Board, Order, PairId, play
from topogames.topogo.adapter import advice, designs
from topogames.topogo.adapter.game import TopoGoTable
from topogames.topogo.adapter.schemas import Design, MistakeJson, OrderJson, TopoGoView
from topogames.topogo.coach import review
from topogames.topogo.coach.puzzles import Puzzle, PuzzleKind, built_in_puzzles
from topogames.topogo.records import read_record
from topogames.topogo.rulesets import resolve

router = APIRouter(tags=["topogo"], dependencies=NEEDS_ENGINE)


async def _coach(request: Request, work: Callable[[], Shape]) -> JsonReply[Shape]:
    server: Services = request.app.state.services
    first = partial(check_connected, request)
    return await server.queues.coach.run(lambda: JsonReply(work()), first=first)


@router.get("/games/{id}/goals")
async def list_goals(
    request: Request,
    caller: Player,
    node: Count | None = None,
    piece: Count | None = None,
    owner: Count | None = None,
) -> JsonReply[Menu]:
    """Find orders that link a `node`, or that defend or cut what is there, or a `piece`.

    The piece is `owner`'s, by default the seat's own. Each choice was played out as if nobody gave
    another order, and works. The verbs are `link`, `detour`, `defend`, `close_raid`, `cut`
    and `prepare_cut`.
    """
    if (piece is None) == (node is None):
        raise InputError("ask about either a node or a piece")

    def ask(board: Board, side: int) -> Menu:
        if node is not None:
            return {"time": board.time, **advice.goals_for_site(board, side, node)}
        id = PairId(side if owner is None else owner, piece or 0)
        return {"time": board.time, **advice.goals_for_piece(board, side, id)}

    return await simulate(request, as_viewer(caller), ask)


@router.get("/games/{id}/hint")
async def get_hint(request: Request, caller: Player) -> JsonReply[Menu]:
    """Get the orders that a strong bot would give now. With no offer, it would wait.

    There are no hints in a game with another person.
    """
    match = await caller.server.read(caller.game_id)
    if match.is_shared(caller.held) or match.has_open_seat():
        raise HTTPException(403, "there are no hints in a game with another person")

    def ask(board: Board, side: int) -> Menu:
        return {"time": board.time, **advice.hint_offers(board, side)}

    return await simulate(request, as_viewer(caller), ask)


class Projection(TypedDict):
    time: float
    scores: list[float]
    """The final scores, had nobody given an order after this Time's."""


class Survey(TypedDict):
    projections: list[Projection]
    suspects: list[int]
    """For each side, how many of its decisions deserve a closer look."""


class Judgement(TypedDict):
    mistake: MistakeJson | None


@lru_cache(maxsize=8)
def _survey(record: str) -> tuple[Board, list[review.Projection], list[list[review.Suspect]]]:
    board = read_record(record).replay()
    return board, *review.survey(board)


def _finished_record(server: Services, game_id: str) -> str:
    table = table_of(server.games.read(game_id))
    if not table.outcome():
        raise OutOfTurnError("a game can be reviewed once it is over")
    return table.record([], {})


@router.get("/games/{id}/survey")
async def get_survey(request: Request, server: Server, game_id: GameId) -> JsonReply[Survey]:
    """Begin the review of a finished game of TopoGo. `/games/{id}/suspect` has the rest."""

    def work() -> Survey:
        _, projections, suspects = _survey(_finished_record(server, game_id))
        return {
            "projections": [{"time": time, "scores": scores} for time, scores in projections],
            "suspects": list(map(len, suspects)),
        }

    return await _coach(request, work)


@router.get("/games/{id}/suspect")
async def judge_suspect(
    request: Request, server: Server, game_id: GameId, side: Count, index: Count
) -> JsonReply[Judgement]:
    """Have bots play out one of the survey's suspects, and say whether it was a mistake."""

    def work() -> Judgement:
        board, _, suspects = _survey(_finished_record(server, game_id))
        if side >= len(suspects) or index >= len(suspects[side]):
            raise HTTPException(404, "the survey has no such suspect")
        mistake = review.judge(board, suspects[side][index])
        return {"mistake": advice.mistake_view(mistake) if mistake else None}

    return await _coach(request, work)


class TopoGoPuzzles(TypedDict):
    grades: dict[str, int]
    """By each puzzle's id, easiest first."""


class TopoGoPuzzle(TypedDict):
    kind: PuzzleKind
    side: int
    target: int
    """A Node's index, or the number of a Pair."""
    ruleset: Annotated[Json, JsonOf(RulesetJson)]
    view: TopoGoView
    verdict: NotRequired[Literal["solved", "own_loss", "no_effect"]]
    """With an answer, and the `view` is then of the game played on."""


class PuzzleSolution(TypedDict):
    order: Annotated[Json, JsonOf(OrderJson)] | None


class AnswerBody(Body):
    order: Json = Field(description="An `Order`.")


def _puzzle(id: str) -> Puzzle:
    try:
        return Puzzle.from_id(id)
    except InputError as error:
        raise HTTPException(404, error.message) from None


def _puzzle_view(puzzle: Puzzle, board: Board) -> TopoGoPuzzle:
    return {
        "kind": puzzle.kind,
        "side": puzzle.side,
        "target": puzzle.target,
        "ruleset": board.ruleset.to_json(),
        "view": TopoGoTable(board).view(puzzle.side),
    }


@router.get("/topogo/puzzles")
def list_topogo_puzzles() -> JsonReply[TopoGoPuzzles]:
    """List TopoGo's built-in puzzles."""
    return JsonReply({"grades": built_in_puzzles()})


@router.get("/topogo/puzzles/{id}")
async def get_topogo_puzzle(request: Request, id: str) -> JsonReply[TopoGoPuzzle]:
    """Get a puzzle: a built-in one, or any that `topogames topogo puzzles` has found."""
    return await _coach(request, lambda: _puzzle_view(puzzle := _puzzle(id), puzzle.board))


@router.post("/topogo/puzzles/{id}/attempt")
async def answer_puzzle(request: Request, id: str, body: AnswerBody) -> JsonReply[TopoGoPuzzle]:
    """Judge an answer to a puzzle. Any order that works is accepted."""

    def work() -> TopoGoPuzzle:
        verdict = (puzzle := _puzzle(id)).attempt(Order.from_json(body.order))
        return {**_puzzle_view(puzzle, verdict.board), "verdict": verdict.reason}

    return await _coach(request, work)


@router.get("/topogo/puzzles/{id}/solution")
async def get_solution(request: Request, id: str) -> JsonReply[PuzzleSolution]:
    """Get the cheapest answer to a puzzle that a search finds."""

    def work() -> PuzzleSolution:
        return {"order": next((order.to_json() for order in _puzzle(id).solutions), None)}

    return await _coach(request, work)


class DesignBody(Body):
    ruleset: Json = Field(description="The keys of a ruleset file.")


@router.post("/topogo/design")
async def check_design(request: Request, body: DesignBody) -> JsonReply[Design]:
    """Check a ruleset that is being edited. One that is refused gets a `problem`, not an error."""
    server: Services = request.app.state.services
    work = partial(designs.check_design, body.ruleset)
    return JsonReply(await server.queues.simulations.run(work))


class TrialBody(DesignBody):
    bot: Literal["careful", "raider", "expert"] = "raider"
    seed: Count = 0


class Trial(TypedDict):
    winners: list[int]
    ending: str
    scores: list[float]


@router.post("/topogo/trial")
async def play_trial(request: Request, body: TrialBody) -> JsonReply[Trial]:
    """Play one game of a ruleset, with the same bot in every seat."""

    def work() -> Trial:
        board = Board(resolve(body.ruleset))
        check_seats(board.sides)
        outcome = play(board, [body.bot] * board.sides, body.seed).outcome()
        assert outcome
        return {"winners": list(outcome.winners), "ending": outcome.ending, "scores": board.scores}

    return await _coach(request, work)
