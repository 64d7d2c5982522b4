"""An answer as the rubrics see it: its clauses, cues, variables and quantities."""

from collections.abc import Iterable
from functools import cached_property

from lsrl.check.feedback import Span
from lsrl.check.reader.cues import OTHER, VARIABLE, Phrase, at, cue, symbols
from lsrl.check.reader.lexicon import word_list
from lsrl.check.reader.mentions import Mention, find_mentions
from lsrl.check.reader.names import Names
from lsrl.check.reader.numbers import join_numbers, number_words
from lsrl.check.reader.quantities import Binder, Quantity, UnitWords, find_units
from lsrl.check.reader.senses import Rank, Role, is_quantity
from lsrl.check.reader.spelling import general_stems, repair_spelling, spell_numbers_in_names
from lsrl.check.reader.tokens import BREAK, tokenize

REACH = 30
"""No word bears on one more tokens away than this, which also bounds the time to read."""
MOST_NUMBERS = 24
"""An answer with this many is left to a person."""
_NEGATION_REACH = 14


class Reading:
    def __init__(self, text: str, names: Names) -> None:
        self.text, self.names = text, names
        tokens = tokenize(text)
        repair_spelling(tokens, names)
        self.tokens = join_numbers(tokens)
        spell_numbers_in_names(text, self.tokens, names)
        self.words = [token.word for token in self.tokens]
        self.whole = Phrase(0, len(self.tokens))
        table = symbols()
        plain = [table.get(token.stem, OTHER) for token in self.tokens]
        idioms = {n for m in cue("idiom").finditer("".join(plain)) for n in range(*m.span())}
        self.mentions = find_mentions(text, self.tokens, names, idioms)
        self.mention_at = {place: its for its in self.mentions for place in its.phrase.places}
        self.units = find_units(self.tokens, names)
        self._symbols = self._masked(plain)
        self._found: dict[str, list[Phrase]] = {}

    def _masked(self, plain: list[str]) -> str:
        """Keep the words of names and units from acting as cues: the "loss" of "weight loss"."""
        for phrase, _ in self.units.values():
            plain[phrase.start + 1 : phrase.end] = OTHER * (phrase.end - phrase.start - 1)
        for place, mention in self.mention_at.items():
            is_cue_too = plain[place] != OTHER and mention.phrase.end - mention.phrase.start == 1
            if not is_cue_too or any(sense.in_name for sense in mention.senses.values()):
                plain[place] = VARIABLE
        return "".join(plain)

    @cached_property
    def quantities(self) -> list[Quantity]:
        return Binder(self.tokens, self.units, self.mention_at, self.names).quantities()

    @cached_property
    def numbers(self) -> list[Quantity]:
        """The quantities whose number is written out."""
        return [quantity for quantity in self.quantities if quantity.is_written][:MOST_NUMBERS]

    def around(self, phrase: Phrase, before: int, after: int) -> Phrase:
        return self.before(phrase, before).through(self.after(phrase, after))

    @cached_property
    def quantity_at(self) -> dict[int, Quantity]:
        return {place: its for its in self.quantities for place in its.phrase.places}

    def word(self, place: int) -> str:
        return self.words[place] if 0 <= place < len(self.words) else "."

    def find(self, name: str, within: Phrase | None = None) -> list[Phrase]:
        """Every place where a cue of vocabulary/cues.toml occurs."""
        if within is not None:
            return [phrase for phrase in self.find(name) if within.holds(phrase)]
        if name not in self._found:
            matches = cue(name).finditer(self._symbols)
            self._found[name] = [Phrase(*match.span()) for match in matches]
        return self._found[name]

    def starting(self, name: str, place: int) -> Phrase | None:
        """The cue, if it starts exactly here."""
        match = cue(name).match(self._symbols, place) if place >= 0 else None
        return Phrase(*match.span()) if match else None

    def affirmed(self, name: str, within: Phrase | None = None) -> list[Phrase]:
        return [its for its in self.find(name, within) if len(self.negators(its)) % 2 == 0]

    def denied(self, name: str, within: Phrase | None = None) -> list[Phrase]:
        """Each negated occurrence of a cue, with its negator."""
        negated = ((its, self.negators(its)) for its in self.find(name, within))
        return [its.through(found[-1]) for its, found in negated if len(found) % 2]

    def find_any(self, *names: str, within: Phrase | None = None) -> list[Phrase]:
        return [phrase for name in names for phrase in self.find(name, within)]

    def ending(self, name: str, place: int) -> Phrase | None:
        """The cue, if it ends just before this place."""
        return next((its for its in self.find(name) if its.end == place), None)

    def negators(self, phrase: Phrase, reach: int = _NEGATION_REACH) -> list[Phrase]:
        """The words such as "not" that come before a phrase in its clause."""
        start = max(self.clause(phrase).start, phrase.start - reach)
        return [self._negators[n] for n in range(start, phrase.start) if n in self._negators]

    @cached_property
    def _negators(self) -> dict[int, Phrase]:
        answers = {phrase.start for phrase in self.find("not_negating")}
        return {its.start: its for its in self.find("negator") if its.start not in answers}

    def sentence(self, phrase: Phrase) -> Phrase:
        return self._sentences[phrase.start]

    def clause(self, phrase: Phrase) -> Phrase:
        return self._clauses[phrase.start]

    @cached_property
    def _sentences(self) -> list[Phrase]:
        return self._cut(n + 1 for n, word in enumerate(self.words) if word == ".")

    @cached_property
    def _clauses(self) -> list[Phrase]:
        cuts = [phrase.start for phrase in self.find("clause_opener")]
        for place, word in enumerate(self.words):
            if word in (".", BREAK, ":") or (word in (",", "and") and not self._is_in_list(place)):
                cuts.append(place + 1)
        return self._cut(cuts)

    def _is_in_list(self, place: int) -> bool:
        """Whether a comma or "and" joins names, numbers or adjectives, and so ends no clause."""
        if self.starting("listed", place + 1) and self.starting("listed", place - 1):
            return True
        if self.words[place] == ",":
            return False
        before = self.words[max(0, place - 8) : place]
        if "between" in before and "and" not in before[before.index("between") :]:
            return True
        after = place + 1
        while (
            after < place + 5
            and after not in self.mention_at
            and self.starting("before_name", after)
        ):
            after += 1
        return place - 1 in self.mention_at and after in self.mention_at

    def _cut(self, cuts: Iterable[int]) -> list[Phrase]:
        """For each token, the stretch between cuts that holds it."""
        edges = sorted({0, *cuts, len(self.tokens)})
        pieces = map(Phrase, edges, edges[1:])
        return [piece for piece in pieces for _ in piece.places]

    def before(self, phrase: Phrase, reach: int = REACH) -> Phrase:
        """The part of its clause that comes before a phrase."""
        return Phrase(max(self.clause(phrase).start, phrase.start - reach), phrase.start)

    def after(self, phrase: Phrase, reach: int = REACH) -> Phrase:
        end = min(self.clause(at(phrase.end - 1)).end, phrase.end + reach)
        return Phrase(phrase.end, end)

    def mentions_in(self, within: Phrase) -> list[Mention]:
        found = (self.mention_at.get(place) for place in within.places)
        return list({its.phrase: its for its in found if its}.values())

    def naming(self, role: Role) -> list[Phrase]:
        """The words that name a variable. A unit beside its number is no name for y."""
        return [
            its.phrase
            for its in self.mentions
            if its.role == role and its.names_it
            if role == "x" or its.senses[role].in_name or not self.is_bound_unit(its.phrase)
        ]

    def role_of_unit(self, place: int) -> Role | None:
        roles = self.names.roles_of(self.units[place].units)
        return next(iter(roles)) if len(roles) == 1 else None

    def is_bound_unit(self, phrase: Phrase) -> bool:
        return phrase.start in self.units and phrase.start in self.quantity_at

    def subject_role(self, mention: Mention) -> Role | None:
        """The variable that a mention stands for; None for "the car" or a unit beside a number."""
        return mention.role if mention.rank != Rank.FAINT else None

    def is_unknown(self, place: int) -> bool:
        """Whether a word may be the student's own name for something in this context."""
        word = self.word(place)
        if len(word) < 2 or not word.isalpha() or place in self.mention_at or place in self.units:
            return False
        return self.tokens[place].stem not in general_stems()

    def unknown_words(self, within: Phrase | None = None) -> list[Phrase]:
        return [at(place) for place in (within or self.whole).places if self.is_unknown(place)]

    def words_beyond(self, *names: str) -> list[Phrase]:
        """The words that are neither grammar, nor a variable, nor part of these cues."""
        known = {place for phrase in self.find_any(*names) for place in phrase.places}
        return [
            at(place)
            for place, word in enumerate(self.words)
            if word.isalpha() and word not in word_list("glue")
            if place not in known and place not in self.mention_at
        ]

    @cached_property
    def other_quantities(self) -> list[Phrase]:
        """Words for a quantity that is neither variable: "price", in a model of weight and mpg."""
        return [its for its in self.unknown_words() if is_quantity(self.tokens[its.start].stem)]

    @cached_property
    def loose_units(self) -> list[UnitWords]:
        """Units that stand beside no number, as in "the price in dollars"."""
        return [its for place, its in self.units.items() if place not in self.quantity_at]

    @cached_property
    def has_loose_scale(self) -> bool:
        """As in "$48 (in thousands)"."""
        scales = number_words("scales")
        loose = (its for place, its in enumerate(self.tokens) if place not in self.quantity_at)
        return any(token.stem in scales for token in loose)

    def quote(self, phrase: Phrase) -> str:
        return self.text[self.tokens[phrase.start].start : self.tokens[phrase.end - 1].end]

    @cached_property
    def is_keyword_pile(self) -> bool:
        """Whether the words lack the grammar that would make them a sentence."""
        glue = word_list("glue")
        terms = joints = run = longest = 0
        for place, word in enumerate(self.words):
            quantity = self.quantity_at.get(place)
            whole = quantity if quantity and quantity.units else self.mention_at.get(place)
            if word in glue or (word in ("each", "every") and self._opens_step(place)):
                joints, run = joints + 1, 0
            elif word in (".", BREAK):
                run = 0
            elif (word.isalnum() or word == "#") and (not whole or whole.phrase.start == place):
                terms, run = terms + 1, run + 1
                longest = max(longest, run)
        terms_to_a_joint = 4 if self.find("jargon") else 7
        return (terms >= 6 and joints * terms_to_a_joint < terms) or longest >= 10

    def _opens_step(self, place: int) -> bool:
        found = (self.quantity_at.get(place), self.quantity_at.get(place + 1))
        return any(quantity and quantity.roles for quantity in found)

    def spans(self, phrases: Iterable[Phrase]) -> tuple[Span, ...]:
        """Where phrases are in the text, with those that touch joined."""
        joined: list[Phrase] = []
        for phrase in sorted(phrase for phrase in phrases if phrase.end > phrase.start):
            if joined and self._touch(joined[-1], phrase):
                joined[-1] = joined[-1].through(phrase)
            else:
                joined.append(phrase)
        return tuple((self.tokens[start].start, self.tokens[end - 1].end) for start, end in joined)

    def _touch(self, first: Phrase, second: Phrase) -> bool:
        share_a_word = self.tokens[second.start].start < self.tokens[first.end - 1].end
        return second.start <= first.end or share_a_word
