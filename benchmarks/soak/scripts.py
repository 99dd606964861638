"""Aether games made beforehand, so that a client spends nothing on choosing its moves."""

from random import Random

from topogames.aether import Board

AETHER = {
    "game": "aether",
    "size": 7,
    "players": ["me", "open"],
    "clock": {"initial": 3600, "increment": 2},
}


def script(random: Random) -> list[str]:
    """Random moves that put off the end for 10 to 90 plies, if they can, and then seek it."""
    board, length, moves = Board(7), random.randint(10, 90), []
    while not board.is_game_over():
        legal = list(board.legal_moves)
        random.shuffle(legal)
        for move in legal:
            board.push(move)
            suits = board.is_game_over() == (board.ply >= length)
            board.pop()
            if suits:
                break
        moves.append(str(board.push(move)))
    return moves


def position_after(moves: list[str]) -> str:
    board = Board(7)
    for move in moves:
        board.push(move)
    return board.to_text()


def shuffle(plies: int) -> list[str]:
    """Legal moves from the start of any size: one merge, and then a token to and fro."""
    return ["a1xb3", *["b3-a1", "a1-b3"] * plies][:plies]
