"""Changes to packs that several dialogs make."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from grimsheet.content.links import with_what_they_need
from grimsheet.content.packs import MINE, Pack
from grimsheet.content.updates import linked_to, made_on
from grimsheet.core.model import edits
from grimsheet.core.model.character import Character
from grimsheet.core.model.entry import Entry
from grimsheet.core.model.rule_set import RuleSet
from grimsheet.core.records.record import Word
from grimsheet.core.sheets.sheet import Sheet
from grimsheet.core.stats.figures import Value
from grimsheet.encounters.campaign import Campaign
from grimsheet.library.keys import Key, key_of
from grimsheet.text.errors import GrimsheetError
from grimsheet.text.words import fold
from grimsheet_ui.state.editor import Editor

FIRST_SET = "Our table"


def change_pack(
    editor: Editor,
    label: str,
    game: str,
    name: str,
    edit: Callable[[Pack], Pack | None],
    reason: str = "",
    merge: str = "",
) -> Pack | None:
    """Edits, starts or (for None) removes a pack as one named step, and returns it.

    `edit` gets the pack as it is stored at this moment, so that two programs never undo each other's work.
    The version from before a change with a `reason` is kept for good.
    """
    editor.saver.check_file()
    before = editor.library.packs.find(game, name)
    after = edit(before or Pack(game, name))
    if before != after:
        campaigns = _campaigns_following(editor, before, after) if after else {}
        editor.apply_changes(label, {**editor.library.packs.changes(before, after), **campaigns}, merge, reason)
    return after


def _campaigns_following(editor: Editor, before: Pack | None, after: Pack) -> dict[Key, Campaign]:
    """Returns the campaigns that must change along with a pack.

    A renamed pack stays in its campaigns, and a new one that is switched on joins the campaign in view.
    """
    changed = {}
    is_new_content = before is None and after.on and after.name != MINE and (after.kinds or after.rules is None)
    for campaign in editor.records.documents(Campaign).values():
        names = [after.name if before and fold(name) == fold(before.name) else name for name in campaign.packs]
        if is_new_content and campaign == editor.in_view.campaign:
            names.append(after.name)
        if campaign.game == after.game:
            changed[key_of(campaign)] = campaign.but(packs=list(dict.fromkeys(names)))
    return changed


def keep_in_pack(editor: Editor, game: str, entries: Iterable[Entry], owners: Iterable[str], name: str = MINE) -> None:
    """Puts what was made on these characters in a pack. Their copies then follow it."""
    entries = list(entries)
    label = f"Keep {entries[0].name} for all"
    with editor.steps.as_one():
        pack = change_pack(editor, label, game, name, lambda now: replace(now, on=True).adding(entries))
        kept = [pack.named(entry.kind)[fold(entry.name)] for entry in entries] if pack else []
        characters = {id: linked_to(owner, kept) for id in owners if (owner := editor.records.readable(id))}
        editor.apply_all(label, characters, follow=False)


def set_rule(
    editor: Editor, game: str, name: str, key: str, value: Value | Word | None, is_option: bool = False
) -> None:
    def edit(pack: Pack) -> Pack:
        return replace(pack, rules=(pack.rules or RuleSet()).having(key, value, is_option))

    change_pack(editor, f"Change a house rule of {name}", game, name, edit)


def keep_for_all(editor: Editor, before: Sheet, entry: Entry) -> None:
    """Keeps the entry that the open character has just gained or changed, with any of its own that it needs."""
    sheet = editor.sheet
    if sheet is None or editor.current is None:
        return
    own, earlier = made_on(sheet.game, sheet.character), made_on(sheet.game, before.character)
    # The edit may have given it another name, to keep it apart from one that the character had.
    made = [other for other in own if other.kind == entry.kind and (other.name == entry.name or other not in earlier)]
    if not made:
        editor.status_message.emit(f"{entry.name} is on offer as it is already.")
        return
    try:
        keep_in_pack(editor, sheet.game.key, with_what_they_need(sheet.game, made, own), [editor.current])
    except GrimsheetError as error:
        editor.refused.emit(f"{entry.name} is on this character, but could not be kept for all. {error}")
    else:
        editor.status_message.emit(f"Kept {entry.name} in {MINE}.")


def share_rule(editor: Editor, character: Character, figure: str, value: Value | None) -> None:
    """Gives a house rule to the character's campaign and all in it or, if it has none, to new characters."""
    from grimsheet.encounters.encounter import Encounter
    from grimsheet.encounters.preparing import under_new_rules

    campaign = editor.records.documents(Campaign).get(character.campaign or "")
    if campaign is None:
        _rule_for_new(editor, character.game, figure, value)
        return
    members = editor.records.characters(
        id for id, listing in editor.records.listings.items() if listing.campaign == campaign.id
    )
    changed = {member.id or "": edits.house_rule(member, figure, value) for member in members}
    ruled = campaign.with_rules(campaign.rules.having(figure, value, False))
    encounters = editor.records.documents(Encounter).values()
    documents = under_new_rules(encounters, ruled, lambda creature: edits.house_rule(creature, figure, value))
    editor.apply_documents(f"Change a house rule of {campaign.title}", documents, changed)


def _rule_for_new(editor: Editor, game: str, figure: str, value: Value | None) -> None:
    """Puts a house rule in the set that new characters start with, and starts such a set if there is none."""
    try:
        usual = editor.library.packs.for_new(game)
        if usual or value is not None:
            name = usual.name if usual else editor.library.packs.free_name(game, FIRST_SET)
            set_rule(editor, game, name, figure, value)
            editor.library.packs.use_for_new(game, name)
    except GrimsheetError as error:
        editor.refused.emit(f"New characters will not have this house rule. {error}")
