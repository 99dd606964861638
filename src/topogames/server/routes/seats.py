"""Taking a seat, and what a seat can do in a game of any kind."""

from fastapi import APIRouter, HTTPException, Request

from topogames.core.game import Event, OutOfTurnError
from topogames.server.errors import JsonReply
from topogames.server.hall import new_secret
from topogames.server.match import Match
from topogames.server.routes.access import GameId, Player, Server
from topogames.server.routes.bodies import Join, SeatSubmission

router = APIRouter(prefix="/games/{id}", tags=["seats"])


@router.post("/join")
def join(server: Server, game_id: GameId, body: Join) -> JsonReply:
    """Take the open seat that an invite is for. An invite works once."""
    server.hall.peek(game_id)
    seat, token = server.store.invited_seat(game_id, body.invite), new_secret()
    if seat is None:
        raise HTTPException(403, "this invite is not one of this game's")
    if not server.store.take_seat(game_id, seat, body.name, token):
        raise HTTPException(409, "this invite has been used")
    server.watchers.notify(game_id)
    return JsonReply({"token": token, "seat": seat})


@router.post("/resume")
def resume(server: Server, game_id: GameId, request: Request) -> JsonReply:
    """Another token for a game against bots or at one screen. For local requests only."""
    match = server.hall.peek(game_id)
    if not request.state.local:
        raise HTTPException(403, "a game can be resumed only on the machine that serves it")
    if any(seat.holder in ("open", "guest") for seat in match.seats):
        raise HTTPException(403, "a game with an invited seat can't be resumed without its token")
    token = new_secret()
    server.store.add_token(game_id, token, match.hosted())
    return JsonReply({"token": token})


@router.post("/takeback")
def take_back(visit: Player, body: SeatSubmission | None = None) -> JsonReply:
    """Go back to before the token's last move, or drop the last orders that it holds."""
    visit = visit.acting_as(body.seat if body else None)
    seats = visit.held if visit.actor is None else [visit.actor]

    def decide(match: Match) -> Event:
        event = match.table.take_back(seats)
        if event is None:
            raise OutOfTurnError("there is no move to take back")
        if match.take_back(visit.held) is None:
            raise OutOfTurnError("a move can't be taken back against another person")
        return event

    return visit.submit(decide, body)


@router.post("/resign")
def resign(visit: Player, body: SeatSubmission | None = None) -> JsonReply:
    """Resign a seat that the token holds; by default, the one to act."""
    visit = visit.acting_as(body.seat if body else None)
    return visit.submit(lambda match: Event("resign", visit.seat_to_act(match)), body)
