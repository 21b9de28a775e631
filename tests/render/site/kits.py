"""A small campaign with awkward names, and the files of a campaign's two sites."""

from hexkit.campaign.folder import read_folder
from hexkit.play.game import open_game
from hexkit.render.gm import site as gm_site
from hexkit.render.players import site as players_site
from hexkit.render.theme import Theme
from hexkit.views.audience import player_view
from hexkit.views.gm.builder import GmDraft

TITLE = "Fish & <Chips> </script>"
AWKWARD = ["Fish & <Chips>", "</script>", "{{ 7*7 }}", "../x", "Łódź 東京"]
BARE = 'title = "Bare"\nrules = "troika"\nseed = 1\n[map]\ngrid = "F"\n'
PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40"><circle r="{}"/></svg>'

CAMPAIGN = f'''
title = "{TITLE}"
rules = "threat-dice"
seed = "eels"
players = "Welcome to [[Eel Town]]. ![A seal](seal.svg)"
gm = "The duke is a heron. ![The heron](heron.svg)"

[map]
grid = """
. . F F H H M
. . F F H H M
. . . F F H M
~ . . . S S H
~ ~ . . S S H
"""
roads = ["0001 0101 0202"]

[defaults]
table = "con"

[region."Fell & <Wood>"]
hexes = "0200-0301"
players = "Old trees."

[weather]
start = 6

[party]
start = "0001"
members = {{ "</script>" = 12 }}

[tables]
con = """
1-3 2d6 goblins
4-6 a heron from [[Heron Keep]]
"""

[creature.goblins]
stats = "AC 6"

[hex.0101]
gm = "Tracks lead to [[Heron Keep]]."
players = "A muddy crossroads."

[[hex.0001.landmarks]]
name = "Eel Town"
visibility = "known"
players = "It smells of smoked lampreys."

[[hex.0200.landmarks]]
name = "Owl Barrow"
players = "A turfed mound."

[[hex.0604.landmarks]]
name = "Heron Keep"
gm = "Nine hundred florins."
''' + "".join(f'\n[[hex.0101.landmarks]]\nname = "{name}"\nvisibility = "obvious"\n' for name in AWKWARD)

FILES = {
    "campaign.toml": CAMPAIGN,
    "seal.svg": PICTURE.format(10),
    "heron.svg": PICTURE.format(20),
    "sessions/1.toml": 'date = 2027-01-09\nlog = "0101 camp"\nplayers = "You reached the crossroads."',
    "sessions/2.toml": 'log = """0201 0200 search 2 found "Owl Barrow" """\nplayers = "You dug."',
}


def game_in(folder):
    return open_game(read_folder(folder))


def site_outputs(game):
    theme = Theme.of(game.campaign.templates)
    return [*gm_site.outputs(GmDraft(game), theme), *players_site.outputs(player_view(game), theme)]


def site_files(folder):
    return {output.path: output.job.run() for output in site_outputs(game_in(folder))}
