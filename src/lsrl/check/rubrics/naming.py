"""Whether an answer names its variables."""

from collections.abc import Callable, Sequence

from lsrl.check.reader.cues import Phrase
from lsrl.check.reader.reading import Reading
from lsrl.check.reader.senses import OTHER_ROLE, ROLES, VAGUE_DIMENSIONS, Rank, Role
from lsrl.check.rubrics.rules import MOOT, Attempt, Finding, Rule, met, missed, unsure


def _naming(attempt: Attempt, roles: Sequence[Role]) -> Finding:
    """Whether each variable is named, by any of its names."""
    said = attempt.said
    wanted = [role for role in roles if attempt.asked.variable(role).is_named]
    named = {role: _names(said, role) or _telling_unit(said, role) for role in wanted}
    found = [phrase for phrases in named.values() for phrase in phrases[:1]]
    absent = [role for role in wanted if not named[role]]
    if not absent:
        return met(*found)
    hints = [_hints_at(said, role, has_context=bool(found)) for role in absent]
    if not all(hints) or len({its for each in hints for its in each}) < len(hints):
        return missed(*found)
    name = attempt.asked.variable(absent[0]).name
    return unsure(
        f"“{said.quote(hints[0][0])}” may or may not stand for {name}.", *found, hints[0][0]
    )


def _names(said: Reading, role: Role) -> list[Phrase]:
    """With y as "fuel efficiency", the "fuel" of "fuel price" does not name it."""
    others = {its.start for its in said.other_quantities}
    return [its for its in said.naming(role) if its.end not in others or len(its.places) > 1]


def _telling_unit(said: Reading, role: Role) -> list[Phrase]:
    """In "the car gets 3 mpg more" and "at 0 °F", the unit leaves no doubt about the variable."""
    measure = said.names.measures[role]
    predicted = [its for its in said.find("of_y") if role == "y" and said.is_unknown(its.end)]
    if role in said.words or not measure or predicted:
        return []
    words = [
        its
        for its in said.mentions
        if its.rank > Rank.LETTER and not said.is_bound_unit(its.phrase)
    ]
    if measure.dimension in VAGUE_DIMENSIONS:
        # A unit such as pounds needs a word beside it: "for each extra pound that a car has".
        points_to_it = any(role in its.senses and not its.names_it for its in words)
        is_of_nothing_else = role == "x" and not any(
            said.unknown_words(said.after(its.phrase, 3))
            for its in said.quantities
            if its.role == role
        )
        points_to_it = points_to_it or (is_of_nothing_else and bool(said.unknown_words()))
        has_context = points_to_it and bool(said.naming(OTHER_ROLE[role]))
    else:
        has_context = bool(words or said.unknown_words()) and not said.other_quantities
    return [its.phrase for its in said.quantities if its.role == role and has_context]


def _hints_at(said: Reading, role: Role, *, has_context: bool) -> list[Phrase]:
    """Words that might name a variable, though the reader cannot be sure."""
    ranks = [(its, its.senses[role].rank) for its in said.mentions if role in its.senses]
    if any(rank == Rank.LETTER for _, rank in ranks):
        return []
    faint = [
        mention.phrase
        for mention, _ in ranks
        if mention.role != OTHER_ROLE[role] or not mention.names_it
        if has_context or mention.phrase.start not in said.units
    ]
    units = [its.phrase for its in said.quantities if its.role == role] if has_context else []
    return [*said.other_quantities, *faint, *said.unknown_words(), *units]


def y_named(roles: Callable[[Attempt], Finding]) -> Rule:
    """An answer that puts x in y's place has made one mistake, not two."""
    return Rule(
        "context",
        "Names the response variable",
        "no_context",
        lambda attempt: MOOT if roles(attempt).met is False else _naming(attempt, ["y"]),
        "Write in context: say what is being predicted.",
        applies=lambda asked: asked.variable("y").is_named,
    )


def speaks_of_context(said: Reading) -> bool:
    return any(said.subject_role(mention) for mention in said.mentions)


BOTH_NAMED = Rule(
    "context",
    "Names both variables",
    "no_context",
    lambda attempt: _naming(attempt, ROLES),
    "Write in context: name both variables, not just x and y.",
    applies=lambda asked: asked.variable("x").is_named or asked.variable("y").is_named,
)
