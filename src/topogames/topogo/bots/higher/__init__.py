"""The bots from level 2. Each is a style and its tactics, the most urgent first."""

from topogames.topogo.bots.higher.situation import Style
from topogames.topogo.bots.higher.tactician import Playbook
from topogames.topogo.bots.higher.tactics.arming import arm, supply
from topogames.topogo.bots.higher.tactics.campaigning import campaign
from topogames.topogo.bots.higher.tactics.casting import cast
from topogames.topogo.bots.higher.tactics.dice import throw_dice
from topogames.topogo.bots.higher.tactics.diplomacy import parley
from topogames.topogo.bots.higher.tactics.grabbing import grab, grab_carefully
from topogames.topogo.bots.higher.tactics.guarding import brace, evict, guard, guard_capitol
from topogames.topogo.bots.higher.tactics.inoculating import inoculate
from topogames.topogo.bots.higher.tactics.raiding import raid
from topogames.topogo.bots.higher.tactics.settling import settle, take_root
from topogames.topogo.bots.higher.tactics.stalling import stall

_DEFENCE = [guard_capitol, inoculate, guard]
_PLANS = [take_root, stall, evict, brace, cast, supply, parley, settle, raid, campaign, arm]

PLAYBOOKS = {
    "random": Playbook(Style(), [], [throw_dice]),
    "greedy": Playbook(Style(), [], [grab]),
    "careful": Playbook(Style(), [guard_capitol], [grab_carefully]),
    "raider": Playbook(Style(beats=60, whim=0.3), _DEFENCE, _PLANS),
    "master": Playbook(Style(beats=150, whim=0.1, wary=True), _DEFENCE, _PLANS),
}
