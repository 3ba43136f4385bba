"""Names the place that a widget belongs to, so that a run can say how often it used each of these."""

import re

from soak.monkey.screen import name_of

SITUATION = "(Grudge: )?(If the|When the|Sacrifice)|More situations"
# The class of the widget or of one that holds it, and a regular expression for the start of the widget's name.
PLACES = {
    "a town": ("GeneratorDialog", "A town"),
    "a boss": ("GeneratorDialog", "One boss"),
    "pregens": ("GeneratorDialog", "Four pregens"),
    "a line’s die": ("LineTools", "Roll"),
    "a line’s lock": ("LineTools", "Lock"),
    "keeping NPCs": ("GeneratorDialog", "Keep$|Keep and print"),
    "minions": ("RolledFoe", ""),
    "a situation’s form": ("SituationsEditor", ""),
    "a situation in play": ("PlayPage", SITUATION),
    "a situation in a fight": ("ActionPanel", SITUATION),
    "loot": ("LootSection", ""),
    "a fight’s end": ("EndingDialog", "End the fight"),
    "collecting": ("EndingDialog", "Collect"),
    "the stash": ("StashDialog", ""),
    "handing out": ("StashDialog", "Hand out"),
    "putting back": ("PutBackDialog", ""),
    "the campaign’s log": ("CampaignLogDialog", ""),
    "the packet": ("NightDialog", ""),
    "item handouts": ("PrintDialog", "Handouts of items"),
    "an own creature": ("BestiaryDialog", "Make my own"),
}


def places_of(widget, row=""):
    """`row` is the text of the row that was clicked, if it is a list."""
    name, holders = row or name_of(widget), set()
    while widget is not None:
        holders.update(kind.__name__ for kind in type(widget).__mro__)
        widget = None if widget.isWindow() else widget.parentWidget()
    return [place for place, (holder, words) in PLACES.items() if holder in holders and re.match(words, name)]
