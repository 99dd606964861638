from tests.topogo.coach.test_goals import RULINGS
from tests.topogo.mechanics.scenes import fleet, game, p, pair
from topogames import topogo as tg
from topogames.topogo.coach.alerts import alerts


def found(board, side, reason):
    """The Time of each alert of one reason, by its key."""
    listed = alerts(board, side, board.forecast().events)
    return {alert.key: alert.time for alert in listed if alert.reason == reason}


def test_a_capture_gives_a_threat_at_once_a_last_call_and_then_a_loss():
    board = game(nodes={"A": (p(100), 1)}, rulings=RULINGS)
    pair(board, 0, "A", weight=2, home_weight=1)
    board.order(1, tg.Fly(fleet(board, 1, 3), "A"))
    capture = next(event for event in board.forecast().events if event.kind == "captured")
    threats = found(board, 0, "threat")
    assert list(threats.values()) == [board.time]
    assert list(found(board, 0, "last_call").values()) == [capture.time - 3]
    assert found(board, 1, "threat") == found(board, 0, "loss") == {}
    board.advance(20)
    assert found(board, 0, "threat").keys() == threats.keys()
    board.advance(until=capture.time)
    assert (len(found(board, 0, "loss")), len(found(board, 1, "loss"))) == (1, 0)


def test_a_raider_is_no_threat_to_its_owner_and_its_loss_is_no_news():
    board = game(1, nodes={"A": (p(20, 10), 1)})
    pair(board, 1, "A", weight=1)
    board.order(0, tg.Send(p(200), weight=0))
    assert (len(found(board, 0, "threat")), len(found(board, 1, "threat"))) == (0, 1)
    assert found(board, 1, "last_call") == {}
    board.advance(until=board.forecast().collapses[0].time)
    assert (len(found(board, 0, "loss")), len(found(board, 1, "loss"))) == (0, 1)


def test_a_pair_is_idle_once_it_has_arrived_without_weight():
    board = game(1)
    board.order(0, tg.Send(p(0, 50), weight=0))
    board.advance(59)
    assert found(board, 0, "idle") == {}
    board.advance(1)
    assert len(found(board, 0, "idle")) == 1


def test_resource_wakes_after_a_pause_that_doubles_and_not_before_it_is_there():
    rich = game(1, time_limit=1600)
    assert list(found(rich, 0, "resource").values()) == [100, 200]
    rich.advance(200)
    assert list(found(rich, 0, "resource").values()) == [200, 400]
    poor = game(1, time_limit=1600, stock=0, income=0.1)
    due = min(found(poor, 0, "resource").values())
    poor.advance(due)
    assert (due > 100, min(found(poor, 0, "resource").values())) == (True, due)
    assert found(game(1, stock=0), 0, "resource") == {}
