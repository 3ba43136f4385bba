"""Tells of each statement of a sentence under which circumstances it holds, and on which roll it depends."""

import re
from collections.abc import Sequence
from dataclasses import replace

from grimsheet.content.prose.clauses import ADDITIONS, RESULTS, ROLLS, Clause, NotUnderstood, Says, Span
from grimsheet.content.prose.facts import Fact, Outcome, Scope
from grimsheet.content.prose.figures import lowered, phrase_around
from grimsheet.content.prose.narrative import Reading
from grimsheet.content.prose.referents import OF_OUTCOME, Referents
from grimsheet.content.prose.statements import Statement
from grimsheet.content.prose.subjects import CASTING, NOUN, TARGET, USER, Who, as_subject
from grimsheet.core.actions.action import Whom

# These say how things stand. Any other circumstance waits for something to happen.
STATE = re.compile(
    r"(?:only |even )?(?:if|unless|while|provided|against|otherwise|on |with |(?:in|inside|within|outside|under|among"
    r"|near|without) |at (?:[0-9]|one|two|three|four)"
    r"|when (?:(?:[\w-]+ ){1,2}(?:is|are) )?(?:\w+ed\b|in |\w+ in this way|(?:not )?wearing )"
    r"|when (?:defenseless|unconscious|asleep))"
)
_AT_ONCE = re.compile(rf"{CASTING}|for each (?:target|creature)")
_EACH_ROUND = r"at the end of each round(?: thereaf[t ]er)?(?: for the duration| until the (?:eff ?ect|spell) ends)?"
_REPEATS = re.compile(rf"(?:(?:{CASTING}),? and (?:again )?)?{_EACH_ROUND}")
# Where nothing lasts, this only tells how the action unfolds: "When it strikes, it explodes".
_UNFOLDS = re.compile(
    r"when (?:it|(?:the|an?) (?!target|creature)[\w ]{1,20}?) (?:strikes|hits|lands|reaches|arrives|explodes)\b"
)
_PURPOSE = re.compile(
    r"(?: ?(?!(?:make|heal|deal|gain|impose|cause|force|take|become|roll)\b)[^,;.]+?"
    r"(?=$|[,;.]| and | to (?:make|deal|heal|impose|gain)| that deals))?"
)
_ANY_CREATURE = re.compile(
    rf"(?!all other |\w+ \w+ed in |\w+ \w+ affected by |.* (?:other than|(?:that|who) (?!gets a|fails?))).*{NOUN}.*"
)
# With one of these a statement says itself when it holds, whatever an earlier sentence waited for.
_OWN_TIME = re.compile(r"^at the (?:end|start) of each |^an? \w+ \w+ed (?:in )?this way$")
_RECURS = re.compile(r"(?:at the end of )?(?:each|every) (?:round|minute|hour|day)")
_CAN_ACT = re.compile(r"\bcan (?:use|attempt|attack|remove|expend|spend)\b")
_NAMES_AREA = re.compile(r"fill|spread|radius|cone|sphere|area")
_NARROWS = ("for each", "on a ")  # these go on from an earlier circumstance
_LIMITS = (Says.USES, Says.COST, Says.PAUSE, Says.USE)
_NAMES_SAVE = re.compile(r"\bon the (\w+) (?:challenge )?roll")
_NOTHING = (Outcome.ALWAYS, "")


class Scopes:
    def __init__(self, reading: Reading, referents: Referents, said: Sequence[Statement]) -> None:
        self._reading, self._told, self._referents = reading, reading.told, referents
        self.acts = any(statement.says in (*ROLLS, *RESULTS, Says.COST) for statement in said)
        self._halves = any(statement.says is Says.HALF and statement.clause.is_linked_by("or") for statement in said)
        self._relieves = any(statement.clause.has("half") for statement in said)
        self.hedge: Span | None = None  # a description after which things may happen only sometimes
        self.roll_here: Statement | None = None  # the last roll of this sentence
        self.inherited = reading.told.outcome

    def of(self, statement: Statement) -> Scope:
        reading, told = self._reading, self._told
        whom, sufferer = self._whom(statement)
        words = self.own_words(statement)
        group = "" if statement.says is Says.DESCRIPTION else self._referents.group
        scope = Scope(
            words, (reading.whole,), whom, sufferer, spends_use=told.spends_use, is_first=told.is_first, group=group
        )
        outcome, said = self._outcome(statement, scope)
        roll = told.attack if outcome is Outcome.HIGH else told.roll
        if roll and outcome is not Outcome.ALWAYS and (statement.says is not Says.ATTACK or outcome is Outcome.HIGH):
            return self._after_roll(scope, roll, outcome, said)
        is_of_unknown_roll = outcome not in (Outcome.ALWAYS, Outcome.HIGH) and not (
            roll or told.carried or reading.outer
        )
        if is_of_unknown_roll and statement.says is not Says.DESCRIPTION and not words:
            raise NotUnderstood
        if reading.words.startswith("if you do") and not any(words in told.previous for words in told.carried):
            told.carried = (phrase_around(told.previous, 0),) if told.carried else ()  # it means that sentence
        is_after_row = reading.passage.is_numbered and not reading.passage.opens
        if (
            is_after_row
            and statement.says is not Says.DESCRIPTION
            and any(_OWN_TIME.search(lowered(quote)) for quote in words)
        ):
            raise NotUnderstood  # it may be of the row before it, or of the whole table
        if not (words or said) and self._is_of_lost_attack(statement):
            words = (told.lost_roll,)
        elif statement.says is Says.DESCRIPTION or self._says_when(statement, words):
            words = (said, *words)
        elif told.doubted and not said and not self._is_past_doubt(statement):
            words = self._in_doubt(statement, scope)
        else:
            words = (*told.carried, said, *words)
        return replace(scope, words=tuple(filter(None, (*reading.outer, *words))))

    def _is_of_lost_attack(self, statement: Statement) -> bool:
        """Returns whether it speaks of "the attack" that the sentence before only described."""
        told, words = self._told, self._reading.lower((statement.clause.start, statement.clause.end))
        is_next = bool(told.lost_roll) and told.lost_roll in told.previous
        return is_next and statement.says is not Says.DESCRIPTION and "the attack" in words

    def _in_doubt(self, statement: Statement, scope: Scope) -> tuple[str, ...]:
        """Returns the words for what an earlier sentence may limit. Raises NotUnderstood if they might mislead."""
        told = self._told
        if told.is_conditional or (told.is_used and statement.says in ADDITIONS and self._reading.entry.standing):
            raise NotUnderstood
        is_same_subject = self._referents.is_pronoun or self._referents.subject in (None, TARGET)
        if is_same_subject and told.doubted == told.previous and _CAN_ACT.search(told.doubted):
            return (phrase_around(told.doubted, 0), *scope.words)
        return scope.words or (() if self._reading.outer else scope.apart)

    def _says_when(self, statement: Statement, words: tuple[str, ...]) -> bool:
        """Returns whether it has a circumstance that takes the place of whatever an earlier sentence waited for."""
        subject, quotes = self._referents.subject, [lowered(quote) for quote in words]
        is_only_time = bool(quotes) and all(map(_RECURS.fullmatch, quotes))
        may_escape = statement.says is Says.SAVE and self._reading.lower(statement.clause.span).startswith("can ")
        if is_only_time and not may_escape and self._told.doubted.startswith(("If ", "Against ", "While ")):
            return False
        is_led = any(clause.start < statement.clause.start for clause in statement.circumstances) and bool(words)
        told, sentence = self._told, self._reading.words
        # "If it can hear you, make an attack roll" says when the roll is made, and not what sets the action off.
        is_first_roll = statement.says is Says.ATTACK and told.roll is None and sentence.startswith("if ")
        is_first_roll = is_first_roll and not any(words.startswith("If ") for words in told.carried)
        goes_on = sentence.startswith("if you do") or (
            told.carried and (is_first_roll or sentence.startswith(_NARROWS))
        )
        if (is_led and not goes_on) or (subject and subject.is_later):
            return True
        return (self.hedge is not None and not self.hedge[0]) or any(map(_OWN_TIME.search, quotes))

    def _is_past_doubt(self, statement: Statement) -> bool:
        """Returns whether it holds whatever the doubted sentence says, as a limit or an action's first roll does."""
        reading, told = self._reading, self._told
        period = statement.period
        if statement.says in _LIMITS or (period and (period.has("duration") or not period.start)):
            return True
        if statement.says is Says.HALF or (statement.says is Says.SAVE and self._relieves):
            return True  # it belongs to the damage before it
        subject = reading.lower(statement.clause.subject)
        is_plain = subject in ("target", "the target") or (statement.says is Says.ATTACK and not subject)
        is_first = not (reading.entry.duration or told.has_acted or told.is_used)
        is_sure = statement.says in ROLLS or not told.is_conditional
        if self._referents.subject and self._referents.subject.key == "area" and not self._referents.is_pronoun:
            is_plain = is_sure = not _NAMES_AREA.search(told.doubted)
        if is_plain and is_first and is_sure and not reading.words.startswith("instead"):
            told.doubted = ""
        return not told.doubted

    def own_words(self, statement: Statement) -> tuple[str, ...]:
        """Returns the circumstances that the sentence itself gives the statement, in its order."""
        reading, referents = self._reading, self._referents
        is_described = statement.says is Says.DESCRIPTION
        clauses = [
            clause for clause in statement.circumstances if not is_described or _limits_description(clause, statement)
        ]
        spans = self.circumstances(clauses, statement.period)
        period, is_acting = statement.period, statement.says in (*ROLLS, *RESULTS)
        if period and is_acting and period is not reading.listing.period:
            is_own_length = statement.says is Says.INFLICTS and (not spans or period.start > statement.clause.start)
            is_own_length &= not (period.has("leads") and "as long as" in period.parts["word"])
            spans += [] if is_own_length else [period.span]
        spans += [self.hedge] if self.hedge and not is_described else []
        is_named = is_acting or statement.says in ADDITIONS
        # A list of a spell's effects may tell of others than those that the spell is cast on.
        is_bystander = (
            reading.passage.is_item and referents.subject is not None and referents.subject.who is Who.CREATURES
        )
        is_bystander &= not (referents.is_pronoun or statement.outcome or referents.span == (0, 0))
        # Among other circumstances, "each structure in the area" must not pass for every creature.
        is_bystander |= (
            bool(spans or (self._told.carried and statement.says in (Says.SAVE, Says.TAKES) and not self._relieves))
            and referents.subject is not None
            and referents.subject.who is Who.CREATURES
            and not (referents.is_pronoun or referents.span == (0, 0))
            and not _ANY_CREATURE.fullmatch(reading.lower(referents.span))
        )
        if is_named and (
            referents.limits or is_bystander or (referents.is_thing and not self._is_done_by_subject(statement))
        ):
            assert referents.subject is not None
            is_known = referents.subject.key and referents.span[0] < referents.span[1]
            spans.append(referents.span if is_known else (0, len(reading.words.rstrip("."))))
        return tuple(map(reading.quote, _joined(sorted(spans), reading.words)))

    def _is_done_by_subject(self, statement: Statement) -> bool:
        """Returns whether a thing deals the damage or the healing, and does not get it."""
        is_unnamed = self._reading.lower(statement.clause.subject) in ("", "it") or statement.clause.has("patient")
        return statement.says is Says.DEALS or (statement.says is Says.HEALS and is_unnamed)

    def circumstances(self, clauses: list[Clause], period: Clause | None) -> list[Span]:
        """Returns where the circumstances stand, apart from those that only set the action itself off."""
        reading, told = self._reading, self._told
        is_start = not (reading.entry.duration or told.has_acted or reading.outer)
        spans = []
        for clause in clauses:
            words = reading.lower((clause.start, clause.end))
            if clause.says is Says.USE:
                told.spends_use |= clause.has("casting", "only_casting")
                is_own = self._is_users(clause) and (is_start or (told.is_first and not period))
                if not is_own and not (clause.has("casting", "only_casting") and reading.outer):
                    spans.append(self._with_purpose(clause))
            elif (
                _AT_ONCE.fullmatch(words)
                or (words == "at the end of this time" and not told.has_acted and "oncentrat" in told.previous)
                or (not reading.entry.duration and _UNFOLDS.match(words))
                or self.repeats(clause)
                or (words == "otherwise" and told.has_killed)
            ):
                continue
            elif not (is_start and told.is_first and self._sets_off(clause, words)):
                spans.append(clause.span)
        return spans

    def repeats(self, clause: Clause) -> bool:
        """Returns whether the clause says that the whole of a spell happens again each round."""
        reading, told = self._reading, self._told
        is_whole = reading.entry.duration and not (told.has_acted or reading.outer or told.carried)
        is_whole = is_whole and (not clause.start or reading.lower(clause.span).startswith("when"))
        is_plain = self.acts and "attack roll" not in reading.words and not self._referents.limits
        return bool(
            reading.entry.words.repeats and is_whole and is_plain and _REPEATS.fullmatch(reading.lower(clause.span))
        )

    def _is_users(self, use: Clause) -> bool:
        words = self._reading.lower(use.subject)
        user = as_subject(words) if words else (self._referents.subject if use.start else None) or USER
        if user is not None and user.who is Who.SAME and words == "it" and not self._told.has_target:
            return True
        return user is not None and self._referents.resolved(user, words) == USER

    def _with_purpose(self, use: Clause) -> Span:
        """Returns where "You can use an action to hurl a stone" stands, or its start if a known clause follows."""
        purpose = _PURPOSE.match(self._reading.words, use.end)
        words = self._reading.words[use.start : purpose.end() if purpose else use.end]
        return use.start, use.start + len(re.sub(r",? (?:to|and) ?$", "", words))

    def _sets_off(self, clause: Clause, words: str) -> bool:
        """Returns whether a text's first circumstance is what lets its user take the action."""
        is_event = clause.has("leads") and words.startswith("when") and not STATE.match(words)
        return is_event and self.acts and self._told.is_used and not re.search("[0-9]", words)

    def _whom(self, statement: Statement) -> tuple[Whom, str]:
        subject, roll = self._referents.subject, self._told.roll
        if statement.says is Says.ATTACK or (statement.says is Says.DEALS and not statement.tail("to")):
            is_saved = statement.says is Says.DEALS and roll and statement.outcome
            return (roll.scope.whom, roll.scope.sufferer) if roll and is_saved else (Whom.TARGET, "target")
        if statement.says is Says.HEALS and self._referents.is_thing and self._is_done_by_subject(statement):
            return Whom.TARGET, "target"
        if statement.says is Says.DEALS and self._reading.lower(statement.tails[0].span) == "to itself":
            return (roll.scope.whom, roll.scope.sufferer) if roll else (Whom.TARGET, "target")
        if subject is None:
            is_order = not (statement.outcome or self.roll_here or statement.clause.has("heading", "bare", "half"))
            if is_order and not self._reading.lower(statement.clause.span).startswith("heals "):
                return Whom.USER, USER.key
            return (roll.scope.whom, roll.scope.sufferer) if roll else (Whom.TARGET, "target")
        return {Who.USER: Whom.USER, Who.TARGET: Whom.TARGET}.get(subject.who, Whom.OTHERS), subject.key

    def _after_roll(self, scope: Scope, roll: Fact, outcome: Outcome, said: str) -> Scope:
        """Returns the scope of what depends on a roll. The roll's own circumstances are left to the roll."""
        referents = self._referents
        words = tuple(quote for quote in scope.words if not any(quote in of_roll for of_roll in roll.scope.words))
        who = referents.subject.who if referents.subject else None
        is_struck = who is Who.THING and not self._reading.words.endswith(" to ", 0, referents.span[0])
        is_struck |= who is Who.TARGET or referents.is_pronoun
        is_struck |= bool(OF_OUTCOME.fullmatch(self._reading.lower(referents.span)))
        if roll.scope.sufferer.startswith("you and ") and lowered(said).startswith("if the target "):
            scope = replace(scope, whom=Whom.TARGET, sufferer=TARGET.key)  # both rolled, but this is one's outcome
        elif is_struck and roll.scope.whom is not Whom.USER and not words:
            scope = replace(scope, whom=roll.scope.whom, sufferer=roll.scope.sufferer)
        is_other = who in (Who.CREATURES, Who.THING) and scope.sufferer != roll.scope.sufferer
        apart = tuple(filter(None, (said, self._reading.quote(referents.span) if is_other else "")))
        words = tuple(filter(None, (said if said != self._reading.whole else "On a failure", *words))) if words else ()
        return replace(scope, words=words, apart=apart or scope.apart, roll=roll, outcome=outcome)

    def _outcome(self, statement: Statement, scope: Scope) -> tuple[Outcome, str]:
        """Returns the outcome on which the statement depends, and the words for it."""
        reading, told, here = self._reading, self._told, self.roll_here
        if of_subject := OF_OUTCOME.fullmatch(reading.lower(self._referents.span)):
            self._take_named_save(reading.lower(self._referents.span))
            return Outcome.SAVED if of_subject["good"] else Outcome.FAILED, reading.quote(self._referents.span)
        clause = statement.outcome
        if clause and not (here and here.outcome is clause):
            if clause.has("high"):
                told.attack = told.last_attack or told.attack
                return Outcome.HIGH if told.last_attack else Outcome.ALWAYS, reading.quote(clause.span)
            if self._take_named_save(reading.lower(clause.span)):
                pass
            elif clause.has("miss") or re.search(r"hit|attack", reading.lower(clause.span)):
                told.roll = told.attack
            elif told.rival and not (here and here.clause.has("or_else")):
                self._choose_roll(statement, scope)
            if told.lost_roll:  # the outcome alone would seem to be that of the action's own roll
                return Outcome.ALWAYS, f"{told.lost_roll}. {reading.quote(clause.span)}"
            if told.roll and told.roll.slot == "save":
                return Outcome.SAVED if clause.has("good") else Outcome.FAILED, reading.quote(clause.span)
            return Outcome.HIT if clause.has("good") else Outcome.MISSED, reading.quote(clause.span)
        if here and (here.clause.has("or_else") or (here.says is Says.SAVE and self._halves)):
            return Outcome.FAILED, reading.whole
        if here and here.says is Says.ATTACK and statement.says in RESULTS:
            return Outcome.HIT, ""
        if told.roll and "adds_to" in told.roll.fields and reading.lower(statement.clause.subject) == "the attack":
            return Outcome.HIT, ""
        if reading.passage.is_twenty:
            return Outcome.HIGH, reading.passage.label
        # "It also falls prone" goes on from the sentence before.
        is_same = told.roll is not None and scope.sufferer == told.roll.scope.sufferer
        is_also = "also" in statement.clause.parts.get("adverbs", "") and reading.words.startswith("if it")
        is_also |= statement.is_instead and self._referents.limits
        # So does "The body falls prone", after "On a success, you pull out its soul".
        is_own_thing = self._referents.is_thing and not self._referents.span[0] and len(scope.words) == 1
        if is_own_thing and statement.says is Says.INFLICTS and reading.words.startswith("the "):
            is_same = is_also = True
        goes_on = here is None and is_same and (is_also or not scope.words) and statement.says is not Says.DESCRIPTION
        goes_on &= not told.doubted and told.roll is not None and {*told.carried} <= {*told.roll.scope.words}
        return self.inherited if goes_on and self.inherited[0] is not Outcome.SAVED else _NOTHING

    def _take_named_save(self, outcome: str) -> bool:
        """Takes the roll that "on the Will challenge roll" names, if it names one. Raises NotUnderstood."""
        named = _NAMES_SAVE.search(outcome)
        stat = self._reading.entry.words.stats.get(named[1]) if named else None
        if stat is None:
            return False
        save = next((save for save in reversed(self._told.saves) if save.fields["save"] == stat), None)
        if save is None or self._told.lost_roll:
            raise NotUnderstood
        self._told.roll = save
        return True

    def _choose_roll(self, statement: Statement, scope: Scope) -> None:
        """Of two rolls, takes that of whoever the outcome befalls. Raises NotUnderstood if that does not tell."""
        told = self._told
        rolls = [roll for roll in (told.rival, told.roll) if roll]
        own = [roll for roll in rolls if (roll.scope.whom is Whom.USER) == (scope.whom is Whom.USER)]
        if len(own) == 1 and all(roll.slot == "save" for roll in rolls):
            told.roll, told.rival = own[0], next(roll for roll in rolls if roll is not own[0])
        elif statement.says is not Says.DESCRIPTION and not self.roll_here:
            raise NotUnderstood


def _joined(spans: Sequence[Span], sentence: str) -> list[Span]:
    """Makes one of two circumstances with "and" or "or" between them, since a comma would make them both needed."""
    joined: list[Span] = []
    for start, end in spans:
        if joined and re.fullmatch(r",? (?:and|or),? (?:again,? )?", sentence[joined[-1][1] : start]):
            start = joined.pop()[0]
        joined.append((start, end))
    return joined


def _limits_description(circumstance: Clause, statement: Statement) -> bool:
    """In "it serves for 2 rounds after it arrives", the end says nothing of whether the time counts."""
    if circumstance.start < statement.clause.start:
        return circumstance.has("leads") or (circumstance.says is Says.USE and not circumstance.has("may"))
    return circumstance.parts["word"].endswith(("if", "unless"))
