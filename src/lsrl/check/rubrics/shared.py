"""The rules that several rubrics share: context, cause, hedging and direction."""

from collections.abc import Callable, Iterable, Sequence

from lsrl.check.question import Question
from lsrl.check.reader.cues import Phrase
from lsrl.check.reader.reading import Reading
from lsrl.check.reader.senses import OTHER_ROLE, ROLES, VAGUE_DIMENSIONS, Rank, Role
from lsrl.check.rubrics.rules import Attempt, Finding, Rule, met, missed, unsure

_ASIDES = ("but", "although", "though", "however", "which", "so", "because", "since")


def has_unit(asked: Question, role: Role) -> bool:
    return asked.variable(role).unit is not None and asked.transform(role).is_identity


def naming(attempt: Attempt, roles: Sequence[Role]) -> Finding:
    """Whether each variable is named, by any of its names."""
    said = attempt.said
    wanted = [role for role in roles if attempt.asked.variable(role).is_named]
    named = {role: said.naming(role) or _telling_unit(said, role) for role in wanted}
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


def _telling_unit(said: Reading, role: Role) -> list[Phrase]:
    """In "the car gets 3 mpg more" and "at 0 °F", the unit leaves no doubt about the variable."""
    measure = said.names.measures[role]
    if role in said.words or not measure:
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
        has_context = bool(words or said.unknown_words())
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
    return [*faint, *said.unknown_words(), *units]


def names_both(attempt: Attempt) -> Finding:
    return naming(attempt, ROLES)


def names_y(attempt: Attempt) -> Finding:
    return naming(attempt, ["y"])


def causal_claims(said: Reading, cue: str = "cause") -> list[Phrase]:
    return [phrase for phrase in said.find(cue) if _is_claimed(said, phrase)]


def _is_claimed(said: Reading, phrase: Phrase) -> bool:
    clause, sentence = said.clause(phrase), said.sentence(phrase)
    others = said.find("other_causes", said.before(phrase).through(said.after(phrase, 5)))
    if said.negators(phrase, 25) or others:
        return False
    if said.find("causal_noun", clause) and said.find("negator", clause):
        return False
    if said.find("needs_experiment", sentence) and said.find("needing", sentence):
        return False
    return not said.find("whether", said.before(phrase))


def avoids_cause(attempt: Attempt) -> Finding:
    said = attempt.said
    for claim in causal_claims(said):
        if said.find("possibly", said.before(claim, 6)) or said.find(
            "prediction", said.after(claim, 3)
        ):
            return unsure(f"“{said.quote(claim)}” may or may not claim a cause.", claim)
        return missed(claim)
    for claim in causal_claims(said, "weak_cause"):
        if not (
            said.find("model", said.after(claim, 6))
            or said.find("prediction", said.after(claim, 4))
        ):
            return unsure(f"“{said.quote(claim)}” may or may not claim a cause.", claim)
    for claim in said.affirmed("acts_on"):
        is_on_y = said.mention_at[claim.end - 1].role == "y"
        if is_on_y and not said.find("prediction", said.before(claim, 4)):
            return unsure(f"Readers differ on whether “{said.quote(claim)}” claims a cause.", claim)
    return met(*said.denied("cause")[:1])


def hedging(said: Reading, claims: Iterable[Phrase]) -> Finding:
    """Whether the sentences that make a claim offer it as a prediction."""
    claims = list(claims)
    sentences = {said.sentence(claim) for claim in claims} or {said.whole}
    hedges = [its for its in said.find("hedge") if _is_hedge(said, its)]
    close = [its for its in hedges if said.sentence(its) in sentences or not claims]
    close = [its for its in close if not _is_afterthought(said, its, claims)]
    certain = [its for its in said.affirmed("certainty") if not _is_about_data(said, its)]
    if certain and close and all(said.clause(its) == said.clause(close[0]) for its in certain):
        return unsure("The answer both predicts and sounds certain.", close[0], certain[0])
    if certain:
        return missed(*certain[:2])
    if close:
        return met(close[0])
    faint = [its for its in said.find("faint_hedge") if said.sentence(its) in sentences]
    if doubtful := hedges + [its for its in faint if not _is_afterthought(said, its, claims)]:
        why = f"Readers differ on whether “{said.quote(doubtful[0])}” makes this a prediction."
        return unsure(why, doubtful[0])
    return missed()


def _is_hedge(said: Reading, phrase: Phrase) -> bool:
    modified = said.mention_at.get(phrase.end)
    describes_x = (
        said.words[phrase.start] in ("average", "mean") and modified and modified.role == "x"
    )
    return not describes_x and not said.negators(
        phrase, 2 if said.word(phrase.start - 1) in ("just", "a", "an") else 0
    )


def _is_afterthought(said: Reading, phrase: Phrase, claims: list[Phrase]) -> bool:
    """As in "it will be 57, but that prediction is an extrapolation"."""
    clause = said.clause(phrase)
    is_aside = said.words[clause.start] in _ASIDES and not any(map(clause.holds, claims))
    is_later = bool(claims) and clause.start > max(claims).start
    return is_aside and is_later and not said.find("only_predicted", clause)


def _is_about_data(said: Reading, phrase: Phrase) -> bool:
    """As in "0 is definitely outside the data"."""
    clause = said.clause(phrase)
    return any(
        said.find(cue, clause)
        for cue in ("outside", "distrust", "firm_trust", "extrapolation", "negator")
    )


def stated_directions(attempt: Attempt) -> list[tuple[int, tuple[Phrase, ...]]]:
    """Each claim about which way the association runs."""
    said = attempt.said
    words = [
        (sign, (phrase,))
        for sign, cue in ((1, "positive"), (-1, "negative"))
        for phrase in said.affirmed(cue)
        if not _describes_a_value(said, phrase)
    ]
    return [*words, *attempt.trends]


def _describes_a_value(said: Reading, phrase: Phrase) -> bool:
    """As in "a negative price" and "positive or negative"."""
    after = said.mention_at.get(phrase.end)
    is_choice = "or" in (said.word(phrase.start - 1), said.word(phrase.end))
    return is_choice or bool(
        after and after.names_it and said.word(phrase.start - 1) in ("a", "have")
    )


def contradiction(attempt: Attempt, truth: float) -> tuple[Phrase, ...]:
    """The first claim that the association runs the other way."""
    return next((its for sign, its in stated_directions(attempt) if sign * truth < 0), ())


def is_transformed(said: Reading, role: Role) -> bool:
    """Whether the answer speaks of, say, the log of a variable."""
    for phrase in said.find("transformed"):
        named = (said.mention_at.get(place) for place in range(phrase.end, phrase.end + 6))
        first = next((its for its in named if its and said.subject_role(its)), None)
        before = said.mention_at.get(phrase.start - 2)
        is_unit = said.word(phrase.end) in ("unit", "units", "scale")
        if is_unit or any(its and its.role == role for its in (first, before)):
            return True
    return False


def nearest_role(
    said: Reading, within: Phrase, *, last: bool = False
) -> tuple[Role, Phrase] | None:
    mentions = [its for its in said.mentions_in(within) if said.subject_role(its)]
    if not mentions:
        return None
    mention = mentions[-1 if last else 0]
    return (mention.role, mention.phrase) if mention.role else None


def predicts_x(said: Reading) -> list[Phrase]:
    """Words such as "predicting x from y", which have the variables the wrong way round."""
    found = []
    for phrase in said.find("predicting"):
        first = nearest_role(said, said.after(phrase, 4))
        if (
            first
            and first[0] == "x"
            and not said.find("source", Phrase(phrase.end, first[1].start))
        ):
            found.append(phrase.through(first[1]))
    for phrase in said.find("predicted_from"):
        source = said.mention_at[phrase.end - 1]
        subject = nearest_role(said, said.before(phrase), last=True)
        if source.role == "y" and source.names_it and subject and subject[0] == "x":
            found.append(phrase)
    return found


def speaks_of_context(said: Reading) -> bool:
    return any(said.subject_role(mention) for mention in said.mentions)


def roles_rule(
    judge: Callable[[Attempt], Finding], hint: str = "Which variable is used to predict the other?"
) -> Rule:
    return Rule("roles", "Keeps the two variables in their roles", "swapped_variables", judge, hint)


BOTH_NAMED = Rule(
    "context",
    "Names both variables",
    "no_context",
    names_both,
    "Write in context: name both variables, not just x and y.",
    applies=lambda asked: asked.variable("x").is_named or asked.variable("y").is_named,
)
Y_NAMED = Rule(
    "context",
    "Names the response variable",
    "no_context",
    names_y,
    "Write in context: say what is being predicted.",
    applies=lambda asked: asked.variable("y").is_named,
)
NO_CAUSE = Rule(
    "no_cause",
    "Claims no cause and effect",
    "causal",
    avoids_cause,
    "Were treatments randomly assigned? If not, think about what the data can show.",
    applies=lambda asked: not asked.analysis.context.experiment,
)
