"""Bots as users write them, good and bad."""

import os
import random
import sys
import time


class First:
    def choose(self, board):
        print("thinking aloud")
        return (board.winning_moves() or board.safe_moves() or board.legal_moves)[0]


def dice(board):
    return str(random.choice(board.legal_moves))


def made(seed, nodes):
    from topogames import aether

    assert nodes == 7
    return aether.bot("careful", seed=seed)


def crash(board):
    return 1 / 0


def leave(board):
    sys.exit(3)


def die(board):
    os._exit(1)


def hang(board):
    time.sleep(600)


def ask(board):
    return input()


def cheat(board):
    return "a1-a2"


def tamper(board):
    board.push(board.legal_moves[0])


def settler(seed):
    from topogames import topogo

    return topogo.bot("greedy", seed)


def spendthrift(board, side):
    from topogames import topogo

    assert not board.pairs(), "it saw the other side's held orders"
    return topogo.Decision((topogo.Build(200),), 10)
