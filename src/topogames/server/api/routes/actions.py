"""What a seat can do in a game of any kind."""

from fastapi import APIRouter

from topogames.core.game import Event, OutOfTurnError
from topogames.server.api.access import Action, Caller, Plan, Player
from topogames.server.api.bodies import SeatSubmission, Submission
from topogames.server.api.replies import JsonReply
from topogames.server.games import consent
from topogames.server.games.match import Match
from topogames.server.games.proposals import What
from topogames.server.games.schemas import GameState

router = APIRouter(prefix="/games/{id}", tags=["seats"])


class ProposalBody(Submission):
    what: What


def _take_back(caller: Caller, body: SeatSubmission) -> Plan:
    seats = caller.held if caller.actor is None else [caller.actor]

    def decide(match: Match) -> Event:
        event = None if match.rematch_id else match.table.take_back(seats)
        if event is None:
            raise OutOfTurnError("there is no move to take back")
        if match.take_back(caller.held) is None:
            raise OutOfTurnError(
                "a move can't be taken back against another person, unless you propose it"
            )
        return event

    return decide, body.revision


def _resign(caller: Caller, body: SeatSubmission) -> Plan:
    return lambda match: Event("resign", caller.seat_to_act(match)), body.revision


def _propose(caller: Caller, body: ProposalBody) -> Plan:
    """A take-back or a draw is asked for in a position, so that must still be the one."""
    seen = None if body.what == "rematch" else body.revision
    return lambda m: consent.propose(m, caller.held, body.what, body.revision), seen


def _accept(caller: Caller, body: ProposalBody) -> Plan:
    return lambda match: consent.accept(match, caller.held, body.what, body.revision), None


def _decline(caller: Caller, body: ProposalBody) -> Plan:
    return lambda match: consent.decline(match, caller.held, body.what, body.revision), None


ACTIONS = {
    "takeback": Action(SeatSubmission, _take_back),
    "resign": Action(SeatSubmission, _resign),
    "propose": Action(ProposalBody, _propose),
    "accept": Action(ProposalBody, _accept),
    "decline": Action(ProposalBody, _decline),
}


@router.post("/takeback")
async def take_back(caller: Player, body: SeatSubmission | None = None) -> JsonReply[GameState]:
    """Take back the token's last move, or drop the last orders that it holds.

    A move can be taken back while a bot thinks, and after the game has ended on the board. Against
    another person it must be proposed.
    """
    return await caller.perform(ACTIONS["takeback"], body or SeatSubmission())


@router.post("/resign")
async def resign(caller: Player, body: SeatSubmission | None = None) -> JsonReply[GameState]:
    """Resign a seat that the token holds."""
    return await caller.perform(ACTIONS["resign"], body or SeatSubmission())


@router.post("/propose")
async def propose(caller: Player, body: ProposalBody) -> JsonReply[GameState]:
    """Propose a draw, a take-back or a rematch.

    It happens once every person at the game agrees, which is at once if there is no other.
    """
    return await caller.perform(ACTIONS["propose"], body)


@router.post("/accept")
async def accept(caller: Player, body: ProposalBody) -> JsonReply[GameState]:
    """Agree to what another seat has proposed."""
    return await caller.perform(ACTIONS["accept"], body)


@router.post("/decline")
async def decline(caller: Player, body: ProposalBody) -> JsonReply[GameState]:
    """Refuse another seat's proposal, or withdraw your own."""
    return await caller.perform(ACTIONS["decline"], body)
