import json
import sys

import pytest

from tests.topogo.mechanics.scenes import fleet, game, p, pair
from topogames import InputError
from topogames import topogo as tg
from topogames.cli import main
from topogames.topogo.coach.review import survey

pytestmark = pytest.mark.slow

NODES = {"A": (p(0, 100), 2), "B": (p(10, 110), 1), "C": (p(0, -100), 1), "D": (p(200, 100), 1)}


@pytest.fixture(scope="module")
def blundered():
    """Side 0 holds rich A, and then collapses it by sending to B, which lies just beside it."""
    board = game(1, nodes=NODES, time_limit=600, stock=60)
    board.order(0, tg.Send("A"))
    board.order(1, tg.Send("D"))
    board.advance(150)
    board.order(0, tg.Send("B"))
    board.advance(until=600)
    return board


def test_the_order_that_collapses_a_pair_is_the_costliest_mistake(blundered):
    steps = []
    review = tg.review(blundered, on_step=lambda: steps.append(1))
    worst = review.mistakes[0]
    assert (worst.side, worst.time, worst.order) == (0, 150, tg.Send("B"))
    assert worst.loss > 100
    assert worst.event.destroyed == [(0, 1), (0, 2)]
    assert tg.Send("B") not in worst.better
    assert len(steps) == 3
    leads = [scores[0] - scores[1] for _, scores in review.projections]
    assert leads[1] > 0 > leads[2] == leads[3]


def test_a_threat_that_got_no_answer_is_a_mistake():
    rulings = tg.load_ruleset("standard2").rulings.to_json()
    board = game(nodes={"A": (p(100), 5)}, rulings=rulings, time_limit=500, stock=200)
    pair(board, 0, "A", weight=2, home_weight=1)
    board.order(1, tg.Fly(fleet(board, 1, 2), "A"))
    board.advance(until=500)
    suspects = survey(board)[1][0]
    assert [each.threatened for each in suspects if each.order is None] == [(0, 3)]


def test_a_game_without_orders_has_no_mistakes_and_a_side_must_exist():
    board = tg.Board("quick")
    assert tg.review(board).mistakes == []
    with pytest.raises(InputError, match="side"):
        tg.review(board, 2)


def test_a_hint_is_legal_whenever_it_is_asked_for():
    for name in ("standard1", "standard2", "level4"):
        board = tg.Board(name)
        board.advance(7)
        orders = tg.hint(board, 1)
        board.order(1, *orders)
        assert board.pairs(1)


def test_the_command_reports_in_words_and_as_json(blundered, tmp_path, monkeypatch, capsys):
    path = tmp_path / "game.topogo.json"
    path.write_text(tg.Record.from_board(blundered).to_text())

    def run(*options):
        monkeypatch.setattr(sys, "argv", ["topogames", "topogo", "review", str(path), *options])
        with pytest.raises(SystemExit):
            sys.exit(main())
        return capsys.readouterr()

    text = run("--side", "0").out
    assert "Side 0 at Time 150 lost about" in text
    assert "A collapse takes side 0's Pair" in text
    assert "estimates" in text
    first = json.loads(run("--json").out)["mistakes"][0]
    assert (first["side"], first["time"], first["order"]["to"]) == (0, 150, "B")
    assert {"loss", "better"} < first.keys()
    assert "side must be" in run("--side", "5").err
