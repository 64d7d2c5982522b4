"""What an answer sees in a residual plot, and what it concludes about the line."""

from lsrl.check.reader.cues import Phrase
from lsrl.check.reader.reading import Reading
from lsrl.check.rubrics.rules import Finding, missed, unsure
from lsrl.check.rubrics.verdicts import Claim, Verdict, weigh


def sightings(said: Reading) -> list[Claim]:
    """Each claim that the residuals are free of pattern (True), or that they are not."""
    clean = said.find("no_pattern")
    others = clean + said.find("curve_as_model")
    patterns = [
        its
        for its in said.find("pattern")
        if not any(map(its.overlaps, others))
        if not (_is_sought_in_vain(said, its) or _is_trend_of_data(said, its))
    ]
    return sorted(
        _claim(said, its, is_clean, negatable=("suitable", "unsuitable"))
        for is_clean, phrases in ((True, clean), (False, patterns))
        for its in phrases
        if said.find("residual_plot", said.clause(its))
        or not said.find("other_plot", said.clause(its))
    )


def _is_sought_in_vain(said: Reading, pattern: Phrase) -> bool:
    """As in "I looked for a bend or a fan, and found neither"."""
    opening = Phrase(said.sentence(pattern).start, pattern.start)
    is_sought = said.find_any("seeking", "whether", within=opening)
    return bool(is_sought) and any(its > pattern for its in said.find("none_found"))


def _is_trend_of_data(said: Reading, pattern: Phrase) -> bool:
    """As in "the points line up, and the residuals are random"."""
    so_far = Phrase(0, said.clause(pattern).end)
    is_of_data = said.find("the_data", said.before(pattern, 3))
    is_of_residuals = said.find("residual_plot", so_far) and not is_of_data
    return pattern in said.find("residual_trend") and not is_of_residuals


def cited_plots(said: Reading) -> list[Phrase]:
    """To add up the residuals is not to look at their plot."""
    sums = said.find("residual_sum")
    cited = said.find("residual_plot")
    is_only_a_sum = sums and not sightings(said) and all(len(its.places) == 1 for its in cited)
    return [] if is_only_a_sum else cited


def uncited(said: Reading) -> Finding:
    """For an answer without the residual plot, which may lean on r or r² in its place."""
    for number in said.find("fit_number"):
        clause = said.clause(number)
        if not (said.negators(number) or said.denied("shows", clause)):
            return missed(number, errors="no_residual_plot r_squared_as_fit")
    return missed()


def approvals(said: Reading) -> list[Claim]:
    """Each claim that the line is appropriate (True), or that it is not."""
    against = said.find("unsuitable")
    others = against + said.find("good_for_something_else")
    toward = [its for its in said.find("suitable") if not any(map(its.overlaps, others))]
    found = []
    for phrase in (*toward, *against):
        before = said.before(phrase)
        if any(map(before.overlaps, said.find("curve_as_model"))):
            if phrase in toward and not said.negators(phrase):
                found.append(Claim(phrase, False))
        elif not said.find("whether", before):
            sights = ("pattern", "random", "none_found")
            found.append(_claim(said, phrase, phrase in toward, negatable=sights))
    return sorted(found)


def _claim(said: Reading, phrase: Phrase, is_yes: bool, negatable: tuple[str, ...]) -> Claim:
    """In "no pattern means that a line is fine", the "no" is spent before it reaches "fine"."""
    earlier = [its for cue in negatable for its in said.find(cue, said.before(phrase))]
    spent = max((its.end for its in earlier), default=0)
    negators = [its for its in said.negators(phrase) if its.start >= spent]
    words = phrase.through(negators[-1]) if negators else phrase
    return Claim(words, is_yes == (len(negators) % 2 == 0))


def is_supposed(said: Reading, phrase: Phrase) -> bool:
    return bool(said.find("supposing", said.before(phrase)))


def suitability_verdict(said: Reading) -> Verdict:
    claims = [its for its in approvals(said) if not is_supposed(said, its.phrase)]
    yes, no = ([its.phrase for its in claims if its.is_yes == side] for side in (True, False))
    return weigh(said, said.find("yes")[:1] + yes, said.find("no")[:1] + no)


def undescribed(said: Reading) -> Finding:
    """For an answer with no word that lsrl knows for how residuals lie."""
    if own_words := said.words_beyond("bare_verdict", "a_plot") + said.find("describing"):
        return unsure("A person should judge this description of the residuals.", own_words[0])
    return missed(errors="no_reason")
