"""The rubric for judging whether a high r² shows that a line fits."""

from lsrl.check.reader.cues import Phrase
from lsrl.check.reader.reading import Reading
from lsrl.check.rubrics.patterns import approvals, suitability_verdict
from lsrl.check.rubrics.rules import Attempt, Finding, Rubric, Rule, mentioning, met, missed, unsure
from lsrl.check.rubrics.verdicts import exceptions, is_own_view, own_reason, second_thoughts

_STANCES = ("yes", "no", "agreeing", "misleading", "cannot_tell")


def _doubts_r_squared(attempt: Attempt) -> Finding:
    said = attempt.said
    if not _limits_of_r_squared(said) and (bar := said.find("higher_bar")):
        return missed(bar[0])
    doubts, trust = _doubts(said), _trust(said)
    if doubts and trust:
        if _has_last_word(said, trust, doubts):
            return missed(*trust)
        return unsure("The answer says both yes and no.", trust[0], doubts[0])
    if doubts:
        if turn := second_thoughts(said, min(doubts), "doubt_of_fit"):
            return unsure("The answer may take back its doubt.", doubts[0], turn[0])
        return met(*doubts[:2])
    is_yes, phrases = suitability_verdict(said)
    is_claimed = is_yes and any(is_own_view(said, its) for its in phrases)
    if not (is_claimed or trust) and (cautions := _cautions(said)):
        return met(cautions[0])
    has_reservations = said.affirmed("curved") or said.affirmed("residual_plot")
    if said.affirmed("ruled_out") or ((is_yes or trust) and not has_reservations):
        return missed(*trust, *phrases)
    numbers = said.find("fit_number")
    if numbers and said.find("model") and not said.find("finding_fault"):
        return missed(numbers[0])
    return unsure("It is not clear whether the answer accepts r² as proof of a fit.", *phrases)


def _doubts(said: Reading) -> list[Phrase]:
    """Words against r² as proof of a fit."""
    despite = [
        its for its in said.find("insufficient") if said.affirmed("curved", said.sentence(its))
    ]
    denials = [
        its
        for its in said.denied("shows")
        if not said.find("needless", its) and not _is_only_about_cause(said, its)
    ]
    objections = [its for its in said.affirmed("misleading") if not _is_only_about_cause(said, its)]
    doubts = said.find("no")[:1] + denials + objections + despite
    doubts += said.find_any("only_measures", "no_such_number")
    doubts += said.affirmed("not_the_whole_story")
    if said.affirmed("pattern") or said.find_any("unusual", "not_straight"):
        doubts += said.affirmed("could_be_high")
    ruled_out = said.affirmed("ruled_out")
    return [its for its in doubts if not any(map(said.clause(its).overlaps, ruled_out))]


def _is_only_about_cause(said: Reading, denial: Phrase) -> bool:
    clause = said.clause(denial)
    is_about_fit = said.find_any("model", "suitable", within=clause)
    return bool(said.find("cause", clause)) and not is_about_fit


def _cautions(said: Reading) -> list[Phrase]:
    """Words that doubt r² without saying so: "the data could be curved"."""
    proofs = [its for its in said.find("number_shows") if is_own_view(said, its)]
    if proofs or said.find("low_number"):
        return []
    risks = [
        its
        for its in said.affirmed("pattern") + said.affirmed("unusual")
        if said.find_any("chance_of", "high_number", within=said.clause(its))
        if not said.find("negator", said.clause(its))
    ]
    return risks + said.find("plot_neglected") + said.affirmed("plot_needed")


def _trust(said: Reading) -> list[Phrase]:
    """Words for r² as proof of a fit."""
    fits = [its.phrase for its in approvals(said) if its.is_yes] + said.affirmed("is_linear")
    trust = said.find("yes") + said.affirmed("agreeing") + said.affirmed("ruled_out")
    own = [its for its in trust if not said.find("reported", said.before(its))]
    return own + exceptions(said) + [its for its in fits if _is_concluded(said, its)]


def _is_concluded(said: Reading, fit: Phrase) -> bool:
    """Whether the writer infers a fit, and not from the residuals."""
    opening, before = Phrase(said.sentence(fit).start, fit.start), said.before(fit)
    turns = said.find("but", opening)
    grounds = (turns[-1] if turns else opening).through(said.clause(fit))
    if said.find("residual_plot", grounds) or said.negators(fit) or not is_own_view(said, fit):
        return False
    if said.find_any("supposing", "whether", within=before):
        return False
    return bool(
        said.starting("concluding", before.start)
        or said.starting("because_of_number", said.clause(fit).end)
        or (turns and said.find_any("proving", "fit_number", within=grounds))
    )


def _has_last_word(said: Reading, trust: list[Phrase], doubts: list[Phrase]) -> bool:
    """As in "r alone is not enough, but r² proves it"."""
    turns = [its for its in said.find("but") if max(doubts) < its <= max(trust)]
    return bool(turns) and not said.find("doubt_of_fit", Phrase(turns[0].start, said.whole.end))


def _says_why_not(attempt: Attempt) -> Finding:
    reasons = _limits_of_r_squared(attempt.said)
    return met(reasons[0]) if reasons else own_reason(attempt.said)


def _limits_of_r_squared(said: Reading) -> list[Phrase]:
    return said.find_any("residual_plot", "pattern", "unusual", "only_measures", "not_straight")


RUBRIC = Rubric(
    (
        Rule(
            "verdict",
            "Says whether r² alone shows that a line fits",
            "r_squared_as_fit",
            _doubts_r_squared,
            "Could data that do not follow a line still give a high r²?",
        ),
        Rule("reason", "Gives the reason", "no_reason", _says_why_not, "Say what r² cannot see."),
    ),
    mentioning(*_STANCES, "fit_number", "suitable", "curved", "residual_plot"),
)
