"""Parses a sentence into clauses. Each is a frame, a known predicate with its subject, or a description."""

import re

from grimsheet.content.prose.clauses import RESULTS, ROLLS, Clause, NotUnderstood, Says, Span, Vocabulary, any_of
from grimsheet.content.prose.patterns.frames import frames
from grimsheet.content.prose.patterns.predicates import predicates
from grimsheet.content.prose.patterns.words import ADVERBS, FREE_PARTS, VERB
from grimsheet.content.prose.subjects import as_subject, is_dealer

LONGEST_SENTENCE = 600  # letters
MOST_CLAUSES = 30

_LINK = re.compile(
    r"(?:[ ,;.!]|:$|\b(?:and|or|then|but|though|in addition(?! to)|additionally|finally|however"
    r"|furthermore|as well(?=,)|before(?= (?:fall|land)ing prone)"
    r"|also(?=,)|(?:(?<=bane )|(?<=banes ))to(?= deal)|(?<=and )that(?= deals)|(?:at|after|during) which"
    r"(?: point| time)?|(?<=, )while(?= each "
    r"| an? target| (?!it |you |they |the target )[^,;]+ (?:makes?|takes?|becomes?|gains?|heals?|falls?) [^,;]+$))\b)*"
)
_WHEN = (
    r"(?:only |even )?(?:if|unless|provided|while|when|whenever|after|af er|before|until|upon"
    r"|once(?! per| each| a (?![^,]{3,40} (?:makes|uses) ))"
    r"|during|(?:each|every|any|the first|the next) time|(?:for )?as long as|at the (?:end|start|beginning) of)\b"
)
_OPENS_CIRCUMSTANCE = re.compile(
    rf"(?P<word>{_WHEN}|for (?:each|every)\b|per\b|(?:each|every) (?:[0-9]+ )?(?:round|turn|minute|hour"
    r"|day)s?\b|against\b|vs\b"
    r"|otherwise(?=,)|at (?:[0-9]|one |two |three |four |any )|with (?:[0-9]|one |two |three |four )(?=[^,]+,)"
    r"|on (?:an? |any )(?:[0-9]|roll|odd|even|total|result|success|failure|other)|for a number of|for the rest of)"
)
# These go on from a predicate without a mark, and change nothing in it.
_OPENS_ASIDE = re.compile(
    r"(?:from|as|due to|because|by|regardless of|in (?:a|an|the|its|your|\w+s)|where|at the end of "
    r"(?:this|the) movement)\b"
)
# These go on from a roll or an addition, and say which rolls are meant.
_OPENS_PURPOSE = re.compile(
    r"(?!for (?:each|every|a number)|from the)(?:to|made|against|with|using|on|that|involving|for|by|from"
    r"|of|you|it|in|vs|the|creatures|related|pertaining|concerning)\b"
)
_HAS_PURPOSE = (Says.BOONS, Says.EXTRA_DAMAGE)
_PLACE = re.compile(
    r"(?P<word>in|on|inside|within|outside|under|among|near|without|underwater|afterwards?|later)\b(?=[^,;]{0,60}, )"
)
_IMAGINED = re.compile(r"as (?:if|though) |in addition to (?=becoming|being)")
_CAUSES = re.compile(r"(?:to )?(?:(?:caus|forc|enabl)(?:e|es|ing)|allow(?:s|ing)?) ")
_VERB = re.compile(rf" (?={VERB}|that gets a success on an? |(?:that|who) fails? (?:an?|its|their) sav)")
_CAN = re.compile(
    r"(?:you )?(?:can|may)(?: choose to| also| then| instead)? (?!see |hear |substitute |use \w+ (?:in place"
    r"|instead) of )"
)
_MARK = re.compile(r"[;!]|(?<!\bvs)\.(?![0-9])|$")
_STOP = re.compile(r"[;!]|,(?![0-9]{3})|(?<!\bvs)\.(?![0-9])| (?=(?:and|or|then|but|on an? (?:success|failure))\b)|$")
_ENDS_DESCRIPTION = re.compile(
    rf"[;!]|,(?![0-9]{{3}}| page|[a-z, ]{{1,60}}\.?\))|\.(?![0-9])|$"
    r"| (?=(?:and|then|but|dealing|inflicting|imposing|granting"
    rf"|giving|by getting|requires a success|by making an? \w+ challenge)\b|(?<!as )(?<!see ){_WHEN}"
    r"|for (?:the duration(?! of)|[0-9]+(?:d[0-9]+)? (?:round|minute|hour)s?)(?=$|[,;.:]| or until"
    r"| instead| on an? (?:success|failure))"
    r"|on an? (?:success|failure)|with a success|(?<!al )(?<!of )(?:to )?(?:(?:caus|forc|enabl)(?:e|es|ing)|allow(?:s"
    r"|ing)?) [^,;.]+ to "
    r"|or (?:takes?|becomes?|makes?|gains?|just|also|be)\b)"
    r"| (?:(?:that|which) (?=(?:deal|inflict|impose|grant)s?\b)|to (?=(?:deal|make an? \w+ (?:attack"
    r"|challenge)|make the (?:\w+ )?roll with|heal|gain|impose|grant|strike [\w ]{1,25} for)\b))"
)
_OPENS_MAIN_CLAUSE = re.compile(
    r", (?!an? (?:[\w-]+ ?){1,2}, (?:or|and|an?) )(?:you|your|it|its|they|the|an?|each|any\w*|every\w*"
    r"|all|there|this|that"
    r"|creatures|make|roll|choose|take|gain|increase|reduce|add|attack|up to|then|however|once|if|when|whenever|while"
    r"|for|at the|on an?|one|two|three|[0-9\[])\b"
)
_REST_OF_LIST = re.compile(r"(?:, (?:an? )?[\w-]+(?: [\w-]+)?){0,6},? (?:and|or) (?:an? )?[\w-]+(?: \w+s)?(?:$|[,;.])")
_NO_ITEM = r"(?!(?:you|your|it|its|they|the|which|and|or|but|then|can|cannot|must|is|are|ha(?:s|ve)|\w+ing)\b)"
_ITEMS = re.compile(rf"(?:, {_NO_ITEM}[^,;.]{{1,40}}){{1,8}}, (?:and|or) {_NO_ITEM}")
_BEFORE_ITEM = re.compile(r", (?:and |or )?")
_REST_OF_BRACKETS = re.compile(r",[a-z, ]{1,60}\.?\)")
_NEXT_FRAME = re.compile(rf"(?<!\bas) (?:{_WHEN}|for (?:the duration|[0-9]|each|every)|per |instead)")
_FRAMES = (Says.OUTCOME, Says.PERIOD, Says.USES)
_GOES_ON = re.compile(r" and (?:removes?|ends?|maintains?|stops?|escapes?) ")
_OPENS_BARE_CLAUSE = re.compile(
    r"(?<!\band)(?<!\bor)(?<!\bthat)(?<!\bif) (?=(?:you|it|they|the target|each creature) )"
)


class Grammar:
    def __init__(self, words: Vocabulary) -> None:
        self._frames = [(says, re.compile(pattern)) for says, pattern in frames(any_of(words.stats))]
        self._predicates = [(says, re.compile(f"{ADVERBS}(?:{pattern})")) for says, pattern in predicates(words)]

    def clauses(self, sentence: str) -> list[Clause]:
        """Returns all the clauses of a sentence in lower case. Raises NotUnderstood."""
        if len(sentence) > LONGEST_SENTENCE:
            raise NotUnderstood
        clauses: list[Clause] = []
        at = 0
        while (link := _LINK.match(sentence, at)) and link.end() < len(sentence):
            if len(clauses) == MOST_CLAUSES:
                raise NotUnderstood
            joint = link[0].strip()
            before = next((clause for clause in reversed(clauses) if clause.says is not Says.ASIDE), None)
            clause = self._clause(sentence, link.end(), joint, before)._replace(link=joint)
            is_inside = sentence.count("(", 0, clause.start) > sentence.count(")", 0, clause.start)
            if is_inside and clause.says in (*ROLLS, *RESULTS) and not clause.has_subject:
                raise NotUnderstood  # its subject is somewhere in the brackets
            if sentence.endswith("either ", 0, clause.span[0]) and clause.says is not Says.DESCRIPTION:
                raise NotUnderstood  # it is one of two things to choose from
            if clause.has_subject and joint in ("and", "or") and _ends_with_lone_word(sentence, clauses):
                raise NotUnderstood  # in "…, and fungi and plants take…", that word is a part of its subject
            clauses.append(clause)
            at = clause.end
        return clauses

    def _clause(self, sentence: str, start: int, link: str, before: Clause | None) -> Clause:
        goes_on = (
            before is not None
            and not link
            and before.says not in (Says.DESCRIPTION, Says.USE, Says.COST)
            and not before.has("leads", "avoids")
        )
        if (imagined := _IMAGINED.match(sentence, start)) and before:
            return _plain(Says.ASIDE, (start, self._end(sentence, imagined.end())))
        if frame := _first(self._frames, sentence, start):
            return frame
        if predicate := _first(self._predicates, sentence, start):
            return predicate
        if goes_on and before and (tail := self._tail(sentence, start, before)):
            return tail
        if opening := _OPENS_CIRCUMSTANCE.match(sentence, start) or (not before and _PLACE.match(sentence, start)):
            return self._circumstance(sentence, opening, is_leading=bool(link) or before is None)
        if goes_on and before and before.says not in _FRAMES:
            raise NotUnderstood
        if statement := self._statement(sentence, start):
            return statement
        if can := _CAN.match(sentence, start):
            subject = (start, start + 3 * can[0].startswith("you"))
            return Clause(Says.USE, "", subject, (subject[1], can.end()), {"may": ""}, {})
        stop = _ENDS_DESCRIPTION.search(sentence, start + 1) or _MARK.search(sentence, start)
        assert stop is not None
        if sentence.rfind("(", start, stop.start()) > sentence.rfind(")", start, stop.start()):
            closed = sentence.find(")", stop.start())  # what stands in brackets belongs to what it follows
            stop = _ENDS_DESCRIPTION.search(sentence, closed) if closed > 0 else stop
            assert stop is not None
        return _plain(Says.DESCRIPTION, (start, stop.end() if stop[0].strip().isalpha() else stop.start()))

    def _statement(self, sentence: str, start: int) -> Clause | None:
        """Returns a subject with a known predicate."""
        causes = _CAUSES.match(sentence, start)
        begins = causes.end() if causes else start
        mark = _MARK.search(sentence, begins)
        for verb in _VERB.finditer(sentence, begins, mark.end() if mark else len(sentence)):
            end = verb.start()
            if causes and not sentence.endswith(" to", begins, end):
                continue
            subject = (begins, end - 3 if causes else end)
            words = sentence[slice(*subject)]
            is_subject = as_subject(words) or is_dealer(words, sentence, verb.end())
            predicate = _first(self._predicates, sentence, verb.end()) if is_subject else None
            if predicate and not predicate.has("bare", "elliptic", "of_attack", "by"):
                return predicate._replace(subject=subject)
        return None

    def _tail(self, sentence: str, start: int, before: Clause) -> Clause | None:
        """Returns the words that go on from a predicate, if they say whom it strikes, which rolls it means, or why."""
        if before.says in (Says.DEALS, Says.HEALS) and sentence.startswith("to ", start):
            return _plain(Says.ASIDE, (start, self._end_of_tail(sentence, start)), to="")
        if before.says in _HAS_PURPOSE and _OPENS_PURPOSE.match(sentence, start):
            return _plain(Says.ASIDE, (start, self._end_of_tail(sentence, start)), purpose="")
        if before.says in _FRAMES:
            is_aside = sentence.startswith(("as ", "from "), start)
        else:
            is_why = before.says in (*ROLLS, Says.TAKES) and sentence.startswith("to ", start)
            is_aside = is_why or bool(_OPENS_ASIDE.match(sentence, start))
        is_aside &= not sentence.startswith("as long", start)
        return _plain(Says.ASIDE, (start, self._end_of_tail(sentence, start))) if is_aside else None

    def _circumstance(self, sentence: str, opening: re.Match[str], is_leading: bool) -> Clause:
        start = opening.start()
        mark = _MARK.search(sentence, start)
        assert mark is not None
        if is_leading:
            main = _OPENS_MAIN_CLAUSE.search(sentence, start, mark.start())
            comma = main.start() if main else sentence.find(", ", start, mark.start())
            if comma > 0 and (not start or not sentence.startswith((", or", ", and", ", but"), comma)):
                return _plain(Says.CIRCUMSTANCE, (start, comma), word=opening["word"], leads="")
            # The comma may have been left out.
            for subject in _OPENS_BARE_CLAUSE.finditer(sentence, opening.end() + 2, mark.start()) if comma < 0 else ():
                if self._statement(sentence, subject.end()):
                    return _plain(Says.CIRCUMSTANCE, (start, subject.start()), word=opening["word"], leads="")
        return _plain(Says.CIRCUMSTANCE, (start, self._end(sentence, start)), word=opening["word"])

    def _end(self, sentence: str, start: int) -> int:
        """Returns where a phrase in any words ends: at a mark, or where a known clause follows."""
        end_of_list = start
        for at in (stop.start() for stop in _STOP.finditer(sentence, start + 1)):
            if at < end_of_list or _is_in_brackets(sentence, start, at):
                continue
            if (items := _ITEMS.match(sentence, at)) and not self._has_known_clause(sentence, *items.span()):
                end_of_list = items.end()
            elif self._ends_phrase(sentence, at):
                return at
        return len(sentence)

    def _has_known_clause(self, sentence: str, start: int, end: int) -> bool:
        items = (found.end() for found in _BEFORE_ITEM.finditer(sentence, start, end))
        return any(self._opens_known_clause(sentence, at) for at in items)

    def _opens_known_clause(self, sentence: str, at: int) -> bool:
        return bool(_first(self._frames, sentence, at) or _first(self._predicates, sentence, at))

    def _end_of_tail(self, sentence: str, start: int) -> int:
        """Returns where such a phrase ends if a frame also ends it."""
        end = self._end(sentence, start)
        frame = None if sentence.startswith("as ", start) else _NEXT_FRAME.search(sentence, start + 3, end)
        return frame.start() if frame else end

    def _ends_phrase(self, sentence: str, at: int) -> bool:
        link = _LINK.match(sentence, at)
        after = link.end() if link else at
        if after == len(sentence) or sentence[at] in ";.!" or _GOES_ON.match(sentence, at):
            return True
        if sentence[at] == "," and not _REST_OF_LIST.match(sentence, at):
            return True
        if known := _first(self._frames, sentence, after) or _first(self._predicates, sentence, after):
            # In "until it dies or uses an action to end this", that use is a part of the phrase.
            return known.says is not Says.USE or not sentence.startswith(" or uses ", at)
        return bool(self._statement(sentence, after)) and not sentence.startswith("that ", after)


def _first(patterns: list[tuple[Says, re.Pattern[str]]], sentence: str, start: int) -> Clause | None:
    for says, pattern in patterns:
        if found := pattern.match(sentence, start):
            parts = {key: value for key, value in found.groupdict().items() if value is not None}
            free = {key: found.span(key) for key in FREE_PARTS if key in parts}
            return Clause(says, "", (start, start), found.span(), parts, free)
    return None


def _ends_with_lone_word(sentence: str, clauses: list[Clause]) -> bool:
    last = clauses[-1] if clauses else None
    is_word = last is not None and last.says is Says.DESCRIPTION and sentence[slice(*last.span)].isalpha()
    return is_word and not (clauses[:-1] and clauses[-2].says is Says.DESCRIPTION)


def _is_in_brackets(sentence: str, start: int, at: int) -> bool:
    """Returns whether a comma stands in a list in brackets that opened after the start: "(cold, heat, damp)"."""
    is_open = sentence.rfind("(", start, at) > sentence.rfind(")", start, at)
    return is_open and bool(_REST_OF_BRACKETS.match(sentence, at))


def _plain(says: Says, span: Span, **parts: str) -> Clause:
    return Clause(says, "", (span[0], span[0]), span, parts, {})
