"""Keeps track of what a sentence takes over from those before it, and what it leaves in force for the next."""

import re
from collections.abc import Sequence

from grimsheet.content.prose.clauses import ADDITIONS, RESULTS, ROLLS, Clause, Says
from grimsheet.content.prose.facts import Fact, Outcome, Scope
from grimsheet.content.prose.figures import lowered
from grimsheet.content.prose.narrative import NAMES_TARGET, Listing, Reading
from grimsheet.content.prose.referents import Referents
from grimsheet.content.prose.scopes import STATE, Scopes
from grimsheet.content.prose.setting import COUNTS, NEXT_REST, UNTIL_RESTED
from grimsheet.content.prose.statements import Statement
from grimsheet.content.prose.subjects import CASTING, TARGET

_STARTS_AFRESH = re.compile(rf"(?:in addition|as well|finally|furthermore|also|for the duration|until the|{CASTING})\b")
# After a description with one of these, the rest of its sentence may happen only sometimes.
HEDGES = re.compile(
    r"\b(?:would(?! normally| ordinarily)|might|may|could|either(?! side)|whether|choose (?:to|between)|later|next"
    r"|thereafter|checks?|must \w+ [^,;]* or"
    r"|(?:each|every|per) (?:round|turn|minute|hour)|enters?|instead(?! of)|otherwise|tries"
    r"|can (?!see|reach|hear|be heard|be seen|have any|act normally|substitute|use \w+ (?:in place|instead) of))\b"
    # Its subject is only some things, and may be that of what follows: "Any wall destroyed by this collapses".
    r"|^(?:any \w+ \w+ed|\w+ that \w+s) "
)
_OTHER_ROLL = re.compile(
    r"\b(?:makes?|making) (?:an?|another|one) (?:\w+ ){0,3}(?:attack|roll)\b|\battacks? (?:with|it|the|one)\b|\bsave\b"
)
_WHILE_SOMEWHERE = re.compile(r"while (?!you have this|in this)")
_SETS_OFF = re.compile(
    r"\b(?:explod|burst|erupt|detonat|collaps|shatter|vomit|releas)\w+|\b(?:rushes|catches fire|punch)\b"
)
_CLOSES = re.compile(
    r"[^;]*\b(?:ends?(?: the (?:eff ?ect|spell))?|dies|is destroyed|disappears|removes? th(?:e|is) [\w ]*iction)"
    r"(?: immediately| instantly| early| from itself| for (?:it|that \w+))?\.?"
)
_EVENT = re.compile(r"when(?:ever)? ")
_DIE_RESULT = re.compile(r"on (?:an?|any) (?:(?:roll|result|total) of )?(?:[0-9]|odd|even|other)")
_GOES_ON = re.compile(r"if you do\b")
_LASTING = {"modifier", "boons", "extra", "starts", "effects", "imposes", "takes", "target_takes", "rolled", "settles"}
_LASTING |= {"share", "kills"}


class Continuity:
    def __init__(self, reading: Reading, referents: Referents, scopes: Scopes, said: Sequence[Statement]) -> None:
        self._reading, self._told, self._said = reading, reading.told, said
        self._referents, self._scopes = referents, scopes

    def begin(self) -> None:
        """Ends what earlier sentences left in force, if this one starts afresh."""
        reading, told = self._reading, self._told
        if reading.passage.opens_paragraph and told.carried:  # it may go on from there, or not
            told.carried, told.doubted = (), told.previous
        if _STARTS_AFRESH.match(reading.words):
            # After "While you are in the mist…", "In addition" may go on from that.
            is_added = reading.words.startswith("in addition") and _WHILE_SOMEWHERE.match(lowered(told.doubted))
            # A talent's "In addition" goes on with what using it does, and a spell's with the spell.
            is_of_use = told.is_used and reading.entry.standing and (told.is_aside or not told.has_acted)
            if not is_of_use:
                told.carried, told.doubted = (), told.doubted if is_added else ""
            elif not told.carried:
                told.doubted = told.doubted or told.previous
        elif _DIE_RESULT.match(reading.words) and any(_DIE_RESULT.match(lowered(words)) for words in told.carried):
            told.doubt(reading.passage)  # one result of a die ends what was said of another
        told.is_used |= any(statement.says is Says.USE for statement in self._said)

    def note(self, statement: Statement, own: Sequence[Fact], scope: Scope) -> None:
        """Notes what a statement means for those after it."""
        told, scopes = self._told, self._scopes
        # The length of what happens only sometimes is not that of the spell.
        if (
            statement.period
            and statement.period.has("unit", "round_ends")
            and (statement.period.has("rolled") or not (told.period and scope.words))
        ):
            told.period = statement.period if not statement.period.has("further") else None
        if statement.period and statement.period.has("unit", "round_ends", "duration"):
            told.timed += ((self._reading.lower(statement.clause.span), statement.period),)
        elif statement.period and UNTIL_RESTED.search(self._reading.lower(statement.period.span)):
            told.timed += ((self._reading.lower(statement.clause.span), NEXT_REST),)
        if statement.says is Says.DESCRIPTION:
            words = self._reading.lower(statement.clause.span)
            # In a talent's "you can expend your focus to deal 1d6 extra damage", that price must stay in sight.
            is_price = words.startswith("expend ") and not self._reading.entry.duration
            if HEDGES.search(words) or (is_price and any(other.says in ADDITIONS for other in self._said)):
                scopes.hedge = statement.clause.span
            if _OTHER_ROLL.search(words):
                told.forget_roll()
                told.lost_roll = self._reading.whole
                scopes.inherited, scopes.roll_here = told.outcome, None
                return
        if statement.says is Says.BOONS and own[0].slot == "boons" and not (scope.roll or statement.period):
            told.roll = told.rival = None  # "the roll" may now mean one of these
            told.outcome = (Outcome.ALWAYS, "")
        # A save's failure is still to be told of while only its success has been.
        if statement.says is Says.HALF or (statement.outcome and scope.outcome is not Outcome.SAVED):
            told.is_decided = True
        if statement.says in ROLLS:
            # A save that says "or take…" has told of its own failure, so a later one may be another's.
            is_closed = statement.clause.has("or_else") and not statement.outcome
            earlier = told.roll if is_closed or not told.is_decided else None
            is_near = earlier is not None and bool(scopes.roll_here or is_closed or not earlier.scope.words)
            told.rival = earlier if earlier and is_near and "save" in (earlier.slot, own[0].slot) else None
            told.lost_roll = ""
            told.is_decided = statement.clause.has("or_else", "half", "avoids", "by")
            told.roll, scopes.roll_here = own[0], statement
            told.outcome = (Outcome.HIT if statement.says is Says.ATTACK else Outcome.ALWAYS, "")
            told.is_aside, told.doubted = bool(own[0].scope.words), ""
            if statement.says is Says.SAVE:
                told.saves += (own[0],)
            else:
                told.last = told.creatures = TARGET
                told.last_attack = own[0]
                told.attack = told.attack if told.attack and not told.attack.scope.words else own[0]
        elif scope.roll and not scope.words and (statement.outcome or statement.says is not Says.DESCRIPTION):
            told.outcome = (scope.outcome, scope.apart[0])

    def _leading(self, statement: Statement) -> list[Clause]:
        """Returns the circumstances that stand before it. One with "even" limits nothing."""
        return [
            clause
            for clause in statement.circumstances
            if clause.start < statement.clause.start and (clause.has("leads") or clause.says is Says.USE)
            if not self._reading.lower(clause.span).startswith("even ")
        ]

    def carry_on(self, slots: set[str], scope: Scope) -> None:
        """Notes what the sentence leaves in force for the next."""
        reading, told, referents = self._reading, self._told, self._referents
        last = self._said[-1] if self._said else None
        leading = self._leading(last) if last else []
        quotes = tuple(map(reading.quote, self._scopes.circumstances(leading, last.period if last else None)))
        waits = any(not clause.has("may") and not STATE.match(reading.lower(clause.span)) for clause in leading)
        is_later = referents.subject is not None and referents.subject.is_later
        is_event = last is not None and any(_EVENT.match(reading.lower(clause.span)) for clause in last.circumstances)
        main_clause = reading.words[max((clause.end for clause in leading), default=0) :]
        # "If it dies, it explodes" goes on into what the blast does, and "If it dies, the spell ends" into nothing.
        waits |= bool(quotes) and bool(_SETS_OFF.search(main_clause))
        if not (slots or waits) and _CLOSES.fullmatch(main_clause):
            pass
        elif (
            told.carried and quotes and not (waits or slots or _GOES_ON.match(reading.words) or (last and last.outcome))
        ):
            told.doubt(reading.passage)  # what follows may hang on this circumstance, and no longer on the earlier one
        elif quotes and slots.isdisjoint(("attack", "save")) and all(COUNTS.match(lowered(quote)) for quote in quotes):
            told.doubt(reading.passage)
        elif quotes and waits and not (slots and slots <= _LASTING):
            told.carried, told.doubted, told.is_aside = quotes, "", True
        elif (quotes or self._scopes.hedge) and not (slots or told.carried or (last and last.outcome)):
            told.doubt(reading.passage)
        elif told.carried and not quotes and (is_later or (is_event and not slots)):
            told.doubt(reading.passage)  # it waits for something of its own
        elif last and _SETS_OFF.search(main_clause) and not any(other.says in RESULTS for other in self._said):
            if scope.roll and scope.outcome is Outcome.FAILED:
                told.carried = (*scope.roll.scope.words, "on a failure")
            elif is_event and (trailing := self._scopes.circumstances(last.circumstances, last.period)):
                told.carried = tuple(map(reading.quote, trailing))
        if reading.passage.opens_list and last:
            words = (*scope.apart[: bool(scope.roll)], *scope.words)
            told.listing = Listing(words, last.period, None if referents.is_thing else referents.subject)
        told.has_killed = slots == {"kills"} and not told.has_acted
        told.has_acted |= not slots.isdisjoint(("attack", "save", "damage", "heals", "inflicts"))
        told.has_target |= bool(NAMES_TARGET.search(reading.words)) or "save" in slots
        told.is_first, told.previous = False, reading.passage.text
