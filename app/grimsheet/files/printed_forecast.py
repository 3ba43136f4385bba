"""Words an encounter's forecast for its page in the night's packet."""

from fractions import Fraction

from grimsheet.core.sheets.blocks import Block, Score, Scores, Text
from grimsheet.encounters.forecast.summary import Forecast
from grimsheet.encounters.lineup import Lineup

FIGHTS = 400  # 19 times in 20, a chance is then within 5 points of the true one
STEP = 5  # in percent: a printed chance claims no more than that
ODDS = ("Wins", "Down", "Rounds")


def odds(forecast: Forecast) -> tuple[str, ...]:
    return _chance(forecast.win), _chance(forecast.anyone_down), f"{forecast.mean_rounds:.0f}"


def forecast_blocks(forecast: Forecast, lineup: Lineup) -> tuple[Block, ...]:
    scores = list(map(Score, ("The party wins", "Anyone goes down", "Rounds"), odds(forecast)))
    if forecast.rating:
        scores.append(Score("By the book", forecast.rating.label))
    risks = [
        f"{risk.name} {_chance(risk.down)}" + (f" (dies {_chance(risk.dead)})" if risk.dead else "")
        for risk in forecast.party
        if risk.down and not lineup[risk.key].is_out  # a warning names those
    ]
    is_hurt = any(fighter.character.play.damage for fighter in lineup.fighters)
    sentences = [
        f"Goes down: {', '.join(risks)}." if risks else "",
        "Played with everyone’s present wounds." if is_hurt else "",
        f"{forecast.caveat}." if forecast.caveat else "",
        *forecast.warnings,
    ]
    aside = f"{forecast.fights} fights played, so within about {STEP} points"
    return Scores("Forecast", tuple(scores), aside=aside, headed=True), Text("", " ".join(filter(None, sentences)))


def _chance(share: Fraction) -> str:
    """Words a share to the nearest step. No number of fights shows that anything is certain."""
    percent = round(share * 100 / STEP) * STEP
    return f"<{STEP}%" if percent == 0 else f">{100 - STEP}%" if percent == 100 else f"{percent}%"
