"""The rubric for writing the equation of the line."""

from lsrl.check.reader.cues import Phrase
from lsrl.check.reader.formulas import Formula, definition, find_formulas, letter_of, role_of
from lsrl.check.reader.senses import OTHER_ROLE, ROLES, Role
from lsrl.check.reader.tokens import Number
from lsrl.check.rubrics.roles import roles_rule
from lsrl.check.rubrics.rules import MOOT, Attempt, Finding, Rubric, Rule, met, missed, once, unsure
from lsrl.check.rubrics.values import ROUGH, agreement, best, worst

_UNREAD = unsure("lsrl cannot read this as an equation of the form ŷ = a + bx.")


@once
def _formulas(attempt: Attempt) -> list[Formula]:
    said = attempt.said
    # A power, as in 10(1.26)^x, is the curve solved for ŷ, which is left to a person.
    is_solved = attempt.asked.facts.y_transform.log_base and said.find("power")
    return [] if is_solved else find_formulas(said)[:6]


def _sides(formula: Formula) -> dict[Role, Phrase]:
    return {"x": formula.slope.variable or formula.slope.phrase, "y": formula.left}


@once
def _definitions(attempt: Attempt) -> dict[Role, Phrase | None]:
    said, formulas = attempt.said, _formulas(attempt)
    found: dict[Role, Phrase | None] = {}
    for role in ROLES:
        each = [definition(said, _sides(its)[role], formulas) for its in formulas]
        found[role] = max(
            filter(None, each), key=lambda its: bool(role_of(said, its)), default=None
        )
    return found


def _scales(attempt: Attempt) -> set[tuple[float, float]]:
    """The sizes of x's and y's units that the coefficients may be written in."""
    x, y = (its.scale if (its := attempt.said.names.measures[role]) else 1.0 for role in ROLES)
    return {(1.0, 1.0), (x, 1.0), (1.0, y), (x, y)}


def _coefficients(attempt: Attempt, formula: Formula, *, is_signed: bool) -> bool | None:
    facts = attempt.asked.facts
    stated = formula.slope.number, formula.intercept.number if formula.intercept else Number(0, 0)
    verdicts = []
    for x_scale, y_scale in _scales(attempt):
        truths = facts.slope * y_scale / x_scale, facts.intercept * y_scale
        noise = 1e-12 * sum(map(abs, truths))
        pairs = list(zip(stated, truths, strict=True))
        if not is_signed:
            pairs = [(its.size, abs(truth)) for its, truth in pairs]
        verdicts.append(worst(agreement(*pair, noise) for pair in pairs))
    return best(verdicts)


def _has_coefficients(attempt: Attempt) -> Finding:
    said, formulas = attempt.said, _formulas(attempt)
    if not formulas:
        return _UNREAD
    for formula in formulas:
        words = [term.phrase for term in (formula.intercept, formula.slope) if term]
        is_right = _coefficients(attempt, formula, is_signed=True)
        if is_right is False and _coefficients(attempt, formula, is_signed=False):
            return missed(*words, errors="wrong_direction")
        if not is_right:
            return missed(*words) if is_right is False else unsure(ROUGH, *words)
        for role, side in _sides(formula).items():
            defined = _definitions(attempt)[role] or side
            is_written = bool(said.find("transformed", side) or said.find("transformed", defined))
            if is_written == attempt.asked.transform(role).is_identity:
                return missed(side)
    return met(*words)


def _has_hat(attempt: Attempt) -> Finding:
    said, formulas = attempt.said, _formulas(attempt)
    if not formulas:
        return MOOT
    sides = [*(its.left for its in formulas), *filter(None, [_definitions(attempt)["y"]])]
    if hats := [its for side in sides for its in said.find("prediction", side)]:
        return met(hats[0])
    if hints := said.find("prediction") + [
        its for side in sides for its in said.find("typical", side)
    ]:
        return unsure("The equation has no hat, though the answer speaks of predicting.", hints[0])
    return missed(formulas[0].left)


def _has_roles(attempt: Attempt) -> Finding:
    said, defined = attempt.said, _definitions(attempt)
    roles = {role: role_of(said, its) for role, its in defined.items() if its}
    words = list(filter(None, defined.values()))
    wrong = [role for role, found in roles.items() if found == OTHER_ROLE[role]]
    if wrong and len(wrong) == len(roles):
        return missed(*words)
    if wrong:
        return unsure("It is not clear which variable each side stands for.", *words)
    sides = [side for its in _formulas(attempt)[:1] for side in _sides(its).values()]
    is_backward = not roles and [letter_of(said, side) for side in sides] == ["y", "x"]
    return missed(*sides) if is_backward else met(*words)


def _is_defined(attempt: Attempt) -> Finding:
    said, defined = attempt.said, _definitions(attempt)
    if not _formulas(attempt):
        return MOOT
    wanted = [role for role in ROLES if attempt.asked.variable(role).is_named]
    words = list(filter(None, defined.values()))
    for role in wanted:
        its = defined[role]
        if its is None:
            return (
                unsure("The variables are named, but not tied to the letters.")
                if said.naming(role)
                else missed(*words)
            )
        if not any(mention.names_it for mention in said.mentions_in(its)):
            is_hinted = (
                role_of(said, its)
                or said.unknown_words(its)
                or any(n in said.units for n in its.places)
            )
            if not is_hinted:
                return missed(its)
            if role_of(said, its) != role or any(map(its.holds, said.other_quantities)):
                return unsure(f"“{said.quote(its)}” may or may not name the variable.", its)
    return met(*words)


def _is_attempted(attempt: Attempt) -> bool:
    said, facts = attempt.said, attempt.asked.facts
    sizes = [its.number.size for its in said.numbers]
    has_both = all(
        any(agreement(its, abs(truth)) for its in sizes) for truth in (facts.slope, facts.intercept)
    )
    return bool(
        _formulas(attempt)
        or ("=" in said.words and sizes)
        or (has_both and not said.is_keyword_pile)
    )


RUBRIC = Rubric(
    (
        Rule(
            "value",
            "Gives both coefficients, with their signs",
            "wrong_value",
            _has_coefficients,
            "Check both numbers and their signs. Which one multiplies x?",
        ),
        roles_rule(_has_roles),
        Rule(
            "hat",
            "Shows that the line gives predicted values",
            "no_hat",
            _has_hat,
            "Does the line give the actual y? Show the difference in your equation.",
        ),
        Rule(
            "defined",
            "Defines or names both variables",
            "undefined_variables",
            _is_defined,
            "Say what each letter stands for.",
            lambda asked: any(asked.variable(role).is_named for role in ROLES),
        ),
    ),
    _is_attempted,
)
