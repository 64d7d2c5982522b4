"""Which variable a part of an answer is about, and on which scale."""

from collections.abc import Callable

from lsrl.check.reader.cues import Phrase
from lsrl.check.reader.reading import Reading
from lsrl.check.reader.senses import Role
from lsrl.check.rubrics.rules import Attempt, Finding, Rule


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


def roles_rule(
    judge: Callable[[Attempt], Finding], hint: str = "Which variable is used to predict the other?"
) -> Rule:
    return Rule("roles", "Keeps the two variables in their roles", "swapped_variables", judge, hint)
