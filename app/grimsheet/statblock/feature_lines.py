"""Words an NPC's features for the page, with the numbers that they have at its level."""

from collections.abc import Iterable, Iterator

from grimsheet.core.actions import amounts
from grimsheet.core.model.feature import Feature
from grimsheet.core.sheets.action_words import factor_text, turns_text
from grimsheet.core.sheets.blocks import Abilities, Ability
from grimsheet.core.sheets.ready_action import ReadyAction, base_turns
from grimsheet.core.sheets.sheet import Sheet
from grimsheet.core.sheets.sheet_actions import with_uses
from grimsheet.core.stats.effect import Effect
from grimsheet.play.action_facts import save_help, save_label
from grimsheet.statblock.further_lines import with_further
from grimsheet.statblock.grammar.numbers import save_name
from grimsheet.text.words import capitalized, counted, listed

FEATURES = "features"  # the section's key


def features_block(sheet: Sheet) -> Abilities:
    features = sheet.character.reached(sheet.character.features)
    return Abilities("Features", tuple(feature_line(sheet, feature) for feature in features), key=FEATURES)


def feature_line(sheet: Sheet, feature: Feature) -> Ability:
    """Leaves out the effects that always count, since the scores have them."""
    action = next((action for action in sheet.actions if action.source == feature), None)
    passing = [effect for effect in feature.effects if not effect.is_lasting or not feature.text]
    sentences = [*(_numbers(sheet, action) if action else ()), *(effect.text(sheet.infos) for effect in passing)]
    if feature.immune:
        sentences.append(f"Immune to {listed(feature.immune)}")
    text = " ".join([feature.text, *(f"{sentence}." for sentence in sentences)]).strip()
    return with_uses(Ability(feature.name, text=with_further(sheet, feature, text)), sheet)


def _numbers(sheet: Sheet, action: ReadyAction) -> Iterator[str]:
    source, vitals = action.source, sheet.game.vitals
    turns = base_turns(source) * action.turn_times
    lasting = f" for {turns_text(turns, action.lasts_times)}" if turns else ""
    factor = factor_text(action.imposes_times) if action.imposes_times else action.effect_times
    times = f", {factor} times over" if factor != 1 else ""
    times += ", and cumulative" if source.stacks else ""
    if action.to_hit is not None:
        against = f" against {sheet.infos[action.against].label}" if action.against else ""
        yield f"{vitals.to_hit} {vitals.to_hit_text(action.to_hit)}{against}"
    if action.damage:
        yield capitalized(amounts.with_unit(action.damage, "damage")) + (
            " to each in the area" if action.is_area else ""
        )
    if action.heals:
        yield f"Heals {amounts.worded(action.heals)}"
    if source.inflicted:
        yield f"The target becomes {listed(source.timed_conditions).lower()}{lasting}"
        yield from ["It falls prone"] if source.inflicted != source.timed_conditions else ()
    if source.imposes:
        yield f"On the target{lasting}: {_effects(sheet, source.imposes)}{times}"
    if action.save:
        label = save_label(sheet, action)
        helped = f" with {given}" if (given := save_help(sheet, action)) else ""
        yield save_name(label) + helped + (" halves" if action.save_halves else " avoids it")
    if source.starts:
        yield f"{_effects(sheet, source.starts)}{times}{lasting}"
    if source.regains:
        yield f"Regains {counted(source.regains, 'casting')}"
    if action.ends:
        yield f"Ends {listed([name.lower() for name in action.ends])}"


def _effects(sheet: Sheet, effects: Iterable[Effect]) -> str:
    return "; ".join(effect.text(sheet.infos) for effect in effects)
