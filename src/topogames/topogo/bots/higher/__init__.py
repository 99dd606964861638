"""The bots from level 2. Each is a style and a list of tactics, the most urgent first."""

from topogames.topogo.bots.higher.situation import Style
from topogames.topogo.bots.higher.tactician import Tactic
from topogames.topogo.bots.higher.tactics.dice import throw_dice
from topogames.topogo.bots.higher.tactics.grabbing import grab, grab_carefully

PLAYBOOKS: dict[str, tuple[Style, list[Tactic]]] = {
    "random": (Style(), [throw_dice]),
    "greedy": (Style(), [grab]),
    "careful": (Style(), [grab_carefully]),
    "raider": (Style(), [grab_carefully]),
    "master": (Style(), [grab_carefully]),
}
