"""Whether a word for the strength of an association fits r."""

from collections.abc import Iterator

from lsrl.check.reader.cues import Phrase
from lsrl.check.reader.reading import Reading
from lsrl.check.rubrics.rules import Finding, met, missed, unsure

# For each description, the |r| at which it becomes arguable, right, arguable again, and wrong.
# Textbooks draw the lines in different places, so the bands overlap.
_BANDS = {
    "perfect": (0.9, 0.97, 1, 1),
    "very strong": (0.7, 0.78, 1, 1),
    "strong": (0.66, 0.72, 1, 1),
    "fairly strong": (0.45, 0.6, 1, 1),
    "moderately strong": (0.45, 0.55, 0.9, 0.96),
    "moderate": (0.3, 0.4, 0.8, 0.84),
    "moderately weak": (0, 0.15, 0.55, 0.66),
    "fairly weak": (0, 0, 0.5, 0.62),
    "weak": (0, 0, 0.5, 0.54),
    "very weak": (0, 0, 0.3, 0.45),
    "none": (0, 0, 0.1, 0.3),
    "not strong": (0, 0, 0.7, 0.8),
    "not weak": (0.3, 0.5, 1, 1),
}


def strengths(said: Reading) -> Iterator[tuple[str, Phrase]]:
    moderate = said.find("moderate")
    for word in ("strong", "weak"):
        for phrase in said.find(word):
            before = said.word(phrase.start - 1)
            if any(its.holds(phrase) for its in moderate) or said.word(phrase.end) == "evidence":
                continue
            is_perfect = said.words[phrase.start].startswith("perfect")
            if negators := said.negators(phrase, 4):
                if not is_perfect:
                    yield f"not {word}", phrase.through(negators[-1])
            elif is_perfect:
                yield "perfect", phrase
            elif said.starting("softener", phrase.start - 1) or before == "of":
                degree = (
                    "moderately" if before.startswith(("moder", "medium", "semi")) else "fairly"
                )
                yield f"{degree} {word}", Phrase(phrase.start - 1, phrase.end)
            elif said.starting("intensifier", phrase.start - 1):
                yield f"very {word}", Phrase(phrase.start - 1, phrase.end)
            else:
                yield word, phrase
    for phrase in moderate:
        if not (said.starting("strong", phrase.end) or said.starting("weak", phrase.end)):
            yield "moderate", phrase


def strength_finding(said: Reading, size: float) -> Finding:
    described = list(strengths(said)) or [("none", its) for its in said.affirmed("no_effect")]
    if not described:
        vague = [
            its for its in said.find("vague_strength") if not said.starting("unusual", its.end)
        ]
        if vague:
            return unsure(f"“{said.quote(vague[0])}” may or may not give the strength.", vague[0])
        return missed()
    verdicts: dict[bool | None, list[Phrase]] = {True: [], None: [], False: []}
    for label, phrase in described:
        least, low, high, most = _BANDS[label]
        verdicts[low <= size <= high or (None if least <= size <= most else False)].append(phrase)
    right, arguable, wrong = verdicts.values()
    is_a_range = any(said.word(its.end) in ("to", "or") for _, its in described)
    if right and (not wrong or is_a_range):
        return met(*right)
    if wrong and not right and not arguable:
        return missed(*wrong, errors="wrong_strength")
    return unsure(
        "Readers would differ on this description of the strength.", *right, *arguable, *wrong
    )
