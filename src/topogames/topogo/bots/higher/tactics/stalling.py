"""The game ends when every Node is held, so a side that isn't ahead keeps one of its own vacant.

That costs it nothing if it is back in time: the yield piles up meanwhile.
"""

from topogames.topogo.bots.higher.situation import Situation, is_built, posts_of
from topogames.topogo.orders import Move
from topogames.topogo.reports import Pair, Status
from topogames.topogo.units import Point

ASIDE = 1.5
"""How far a stone steps off its Node, in units of the Distance that counts as Adjacent."""


def stall(s: Situation) -> None:
    if not s.on_beat:
        return
    atlas, scores = s.atlas, s.board.scores
    rivals = (scores[side] for side in s.board.playing if side != s.side)
    wants_time = scores[s.side] <= max(rivals) * 1.02 and s.time_left > 2 * s.soon
    coming = (p for p in (*s.pairs, *s.other_pairs) if is_built(p) and s.delay_of(p) <= 2 * s.soon)
    filled = {*s.holders, *(atlas.node_at(pair.goal) for pair in coming)}
    vacant = [node for node in range(len(atlas.places)) if node not in filled]
    for pair in s.pairs:
        node = _node_beside(s, pair)
        if node is not None and not (wants_time and vacant == [node]):
            _shift(s, pair, atlas.places[node])
            vacant = [other for other in vacant if other != node]
    if wants_time and not vacant:
        for pair in sorted(filter(lambda p: _holds_alone(s, p), s.pairs), key=lambda p: p.weight):
            away = next(place for place in atlas.places if place != atlas.site(pair.travel))
            share = ASIDE * s.constants.adjacent / atlas.distance(pair.travel, away)
            if _shift(s, pair, atlas.between(pair.travel, away, min(share, 1))):
                return


def _node_beside(s: Situation, pair: Pair) -> int | None:
    """The Node that it has stepped off."""
    is_adrift = s.atlas.node_at(pair.travel) is None and pair.weight > pair.home_weight
    if pair.status is not Status.WEIGHTED or not is_adrift:
        return None
    gaps = [s.atlas.distance(pair.travel, place) for place in s.atlas.places]
    return gaps.index(min(gaps)) if min(gaps) <= 4 * ASIDE * s.constants.adjacent else None


def _holds_alone(s: Situation, pair: Pair) -> bool:
    node = s.atlas.node_at(pair.travel)
    if pair.status is not Status.WEIGHTED or node is None or s.holders.get(node) != [s.side]:
        return False
    others = (post for post in s.posts if post.pair.number != pair.number)
    fixtures = (piece.node for piece in s.pieces if piece not in s.fleets)
    return node not in (*fixtures, *(s.atlas.node_at(post.pos) for post in others))


def _shift(s: Situation, pair: Pair, to: Point) -> bool:
    """The Travel stone, and the Home too if they are together."""
    together = (post for post in posts_of(pair) if post.pos == pair.travel)
    return s.give(*(Move(pair.number, to, end=post.end) for post in together))
