import pytest
from PySide6.QtWidgets import QLabel, QPlainTextEdit

from grimsheet.content.npcs.townsfolk import townsfolk
from grimsheet.core.model.roll_table import RollTable
from grimsheet.core.model.story import PERSON_LINES
from grimsheet.core.story_edits import line_of
from grimsheet.encounters.campaign import Campaign
from grimsheet.games import GAMES
from grimsheet_ui.state.pack_edits import change_pack
from support.library import on_disk

MIDWIFE = townsfolk(GAMES["demon-lord"]).trades["midwife"]
NAN = {
    "game": "demon-lord",
    "name": "Nan",
    "ancestry": "Human",
    "played_by": "gm",
    "npc_type": "commoner",
    "professions": ["Midwife"],
    "story": {"trade": "Midwife", "looks": "Tall"},
    "gm_notes": f"{MIDWIFE.lines['Secret'][0]}\nOwes Vex a favor.",
}


def shown(user):
    return {line: user.find(line, QLabel).text() for line in PERSON_LINES}


def view_campaign(user, **fields):
    campaign = Campaign(id=fields["name"], game="demon-lord", **fields)
    user.editor.apply_documents("Add", {campaign.id: campaign})
    user.editor.turn_to_campaign(campaign.id)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_town_of_twelve_takes_three_clicks(user, game):
    for name in (f"Generate {game.title} NPCs", "A town of twelve", "Keep"):
        user.click(name)
    town = on_disk().values()
    assert [npc.npc_type for npc in town] == ["commoner"] * 12
    assert all(len({line_of(npc, line) for npc in town} - {""}) == 12 for line in PERSON_LINES)
    listings = user.editor.records.listings
    assert all(listings[npc.id].summary.startswith(line_of(npc, "Trade")) for npc in town)


def test_a_boss_takes_one_click_after_a_town(user):
    for name in ("Generate Daemonia NPCs", "A town of twelve", "One boss", "Keep"):
        user.click(name)
    assert [(npc.npc_type, npc.kind) for npc in on_disk().values()] == [("boss", "daemon")]


def test_one_line_is_rolled_again_or_locked_in_the_generator(user):
    user.click("Generate Shadow of the Demon Lord NPCs")
    user.click("A town of twelve")
    first, names = shown(user), user.cells("NPCs", 3)
    user.click("Roll the voice again")
    assert [line for line, text in shown(user).items() if text != first[line]] == ["Voice"]
    user.click("Back to the roll before")
    assert shown(user) == first
    user.click("Lock the secret")
    assert not user.find("Roll the secret again").isEnabled()
    user.click("Roll the trade again")
    assert "would not fit the secret" in user.words and shown(user) == first
    user.click("Re-roll")
    assert shown(user)["Secret"] == first["Secret"] and user.cells("NPCs", 3) != names
    assert shown(user)["Trade"] == first["Trade"] and user.cells("NPCs", 4).count(first["Trade"]) == 1
    user.click("Lock the secret")
    for _ in range(10):
        user.click("Roll the trade again")
        assert len(set(user.cells("NPCs", 4))) == 12
    assert shown(user)["Secret"] != first["Secret"]


def test_the_story_page_rolls_and_locks_a_line_and_keeps_what_the_gm_wrote(user):
    user.have(NAN)
    before = user.character
    user.turn_to("Story")
    user.click("Roll the secret again")
    secret, own = user.character.gm_notes.splitlines()
    assert secret in MIDWIFE.lines["Secret"][1:] and own == "Owes Vex a favor."
    assert user.find("Secret", QPlainTextEdit).toPlainText() == user.character.gm_notes
    user.undo()
    assert user.character == before
    user.click("Lock the looks")
    user.restart()
    user.turn_to("Story")
    user.click("Roll the unlocked ones")
    trade = townsfolk(GAMES["demon-lord"]).trades[line_of(user.character, "Trade").lower()]
    secret, own = user.character.gm_notes.splitlines()
    assert trade != MIDWIFE and secret in trade.lines["Secret"] and own == "Owes Vex a favor."
    assert [entry.name for entry in (*user.character.professions, *user.character.inventory)] == [
        trade.name,
        trade.tool,
    ]
    assert line_of(user.character, "Looks") == "Tall"


def test_a_pasted_table_supplies_a_line_on_the_story_page_and_in_the_generator(user):
    user.have(NAN)
    user.turn_to("Story")
    user.click("Choose the want from a table")
    assert user.cells("Results", 1)[:2] == MIDWIFE.lines["Want"]
    user.click("Paste my own table…")
    user.find("Rows", QPlainTextEdit).setPlainText("A goat\nTwo goats")
    user.click("Save")
    assert user.cells("Results", 1) == ["A goat", "Two goats"]
    user.click("Done")
    user.click("Roll the want again")
    assert line_of(user.character, "Want") in ("A goat", "Two goats")
    user.menu("Generate NPCs…")
    user.click("A town of twelve")
    assert set(user.cells("NPCs", 5)) == {"A goat", "Two goats"}


def test_a_players_story_page_has_no_secret(user):
    user.have(NAN)
    user.turn_to("Story")
    user.have({"game": "demon-lord", "name": "Vex", "gm_notes": "Cursed."})
    user.turn_to("Story")
    assert "At the table" not in user.words and user.find("Roll Looks")


def test_the_generator_opens_on_the_game_rules_and_packs_of_the_campaign_in_view(user):
    user.click("Generate Daemonia NPCs")
    user.click("Close")
    trades = RollTable(name="Trade", rows="Whaler")
    change_pack(user.editor, "Add", "demon-lord", "Coast", lambda pack: pack.adding([trades]))
    for name, edition, packs in (("North", "preview", ["Coast"]), ("South", "released", [])):
        view_campaign(user, name=name, options=[{"option": "edition", "choice": edition}], packs=packs)
        user.menu("Generate NPCs…")
        assert {(draft.sheet.game.key, draft.sheet.character.edition) for draft in user.front.drafts} == {
            ("demon-lord", edition)
        }
        user.click("A town of twelve")
        assert (set(user.cells("NPCs", 4)) == {"Whaler"}) == bool(packs)
        user.click("Close")
