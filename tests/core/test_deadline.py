import pytest

from topogames.core import deadline


@pytest.fixture
def clock(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(deadline, "thread_time", lambda: now[0])
    return now


def test_the_nearer_of_two_limits_holds_and_ends_with_its_block(clock):
    with deadline.within(1), deadline.within(5):
        clock[0] = 2
        with pytest.raises(deadline.TooSlowError, match="1 s"):
            deadline.check()
    deadline.check()


def test_lifted_work_is_not_counted(clock):
    with deadline.within(1):
        with deadline.lifted():
            clock[0] = 100
            deadline.check()
        deadline.check()
        clock[0] = 102
        with pytest.raises(deadline.TooSlowError):
            deadline.check()
