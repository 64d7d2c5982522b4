"""The class summary: what the teacher must judge, then what to reteach."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from textwrap import shorten
from typing import NamedTuple

from lsrl.document.blocks import Block, Bullets, Document, KeyNumbers, Paragraph, Section, Table
from lsrl.explain.grammar import capitalized, counted, listed
from lsrl.grading.results import Item, Marked, Miss, Results

_MOST_RETAUGHT = 8
_EXAMPLES = 2
_MOST_LISTED = 12
_GRADES = ("correct", "partial", "incorrect", "blank")


class _Tally(NamedTuple):
    topic: str
    name: str
    answers: list[Marked]


def summary(results: Results) -> Document:
    sections = (
        Section("overview", None, (_key_numbers(results), *_notes(results))),
        Section("unsure", "For you to judge", tuple(_to_judge(results))),
        Section("reteach", "What to reteach", tuple(_reteach(results))),
        Section("misconceptions", "Misconceptions", tuple(_misconceptions(results))),
        Section("questions", "By topic" if results.is_quiz else "By question", _by_topic(results)),
        Section("key", "What was marked", () if results.is_quiz else tuple(_key(results))),
    )
    return Document("Class summary", tuple(s for s in sections if s.blocks), results.against)


def brief(results: Results) -> tuple[Block, ...]:
    """What fits on a terminal's screen."""
    tallies = (*_missed(results)[:3], *_mistaken(results)[: 3 * results.is_quiz])
    worst = sorted(tallies, key=lambda tally: -len(tally.answers))[:3]
    lines = tuple(f"{_named(tally)} ({counted(len(tally.answers), 'answer')})" for tally in worst)
    reteach = (Paragraph("Most missed:"), Bullets(lines)) if lines else ()
    return (_key_numbers(results), *_by_topic(results), *reteach, *_notes(results))


def _key_numbers(results: Results) -> KeyNumbers:
    marks = list(results.marks())
    return KeyNumbers(
        (
            ("Submissions", f"{len(results.papers):,}"),
            ("Answers", f"{len(marks):,}"),
            ("For you to judge", f"{sum(each.needs_teacher for each in marks):,}"),
            ("Points earned", _percent(marks)),
        )
    )


def _share_earned(marks: Iterable[Marked]) -> float | None:
    scores = [each.mark.score for each in marks if each.mark.score is not None]
    return sum(scores) / len(scores) if scores else None


def _percent(marks: Iterable[Marked]) -> str:
    share = _share_earned(marks)
    return "–" if share is None else f"{share:.0%}"


def _notes(results: Results) -> Iterator[Paragraph]:
    repeated = results.repeated_names()
    names = {paper.submission.name.casefold(): paper.submission.name for paper in results.papers}
    notes = {
        "These rows have no score until they are put right: {}.": [
            paper.submission.name for paper in results.papers if paper.problem
        ],
        "Not marked, since the heading does not show which question it is: {}.": [
            f"“{_short(heading, 60)}”" for heading in results.unused_columns
        ],
        "Left out of the scores, since the file has no column for them: {}.": results.unanswered,
        "More than one row has the name {}. Every row is marked and counted.": [
            names[name] for name in repeated
        ],
    }
    for note, things in notes.items():
        if things:
            more = [f"{len(things) - _MOST_LISTED:,} more"] * (len(things) > _MOST_LISTED)
            shown = (_short(thing, 80) for thing in things[:_MOST_LISTED])
            yield Paragraph(note.format(listed((*shown, *more))), tone="caution")
    if not results.sheet.has_headings:
        yield Paragraph("No headings were found, so every row is taken as a student.", tone="note")


def _short(text: str, most: int) -> str:
    return text if len(text) <= most else shorten(text, most, placeholder="…")


def _to_judge(results: Results) -> Iterator[Block]:
    problems = [paper for paper in results.papers if paper.problem]
    for paper in problems:
        yield Paragraph(paper.problem, label=paper.submission.name, tone="caution")
    waiting: dict[Item, list[tuple[str, ...]]] = defaultdict(list)
    for paper in results.papers:
        for each in filter(lambda each: each.needs_teacher, paper.marks):
            waiting[each.item].append((paper.submission.name, each.answer, each.explanation))
    for item in filter(waiting.__contains__, results.items):
        yield Paragraph(item.ask, label=item.title, tone="note")
        yield Bullets(item.rubric)
        yield Paragraph(item.key, label="Model answer", tone="good")
        header = ("Student", "Answer", "Why it is left to you")
        yield Table(header, tuple(waiting[item]), text_columns=(0, 1, 2))
    if not waiting and not problems:
        yield Paragraph("Nothing: every answer has a grade.")


def _tallies(
    results: Results, misses: Callable[[Marked], Iterable[tuple[tuple[str, ...], str, Miss]]]
) -> list[_Tally]:
    found: dict[tuple[str, ...], _Tally] = {}
    for each in results.marks():
        for group, topic, miss in misses(each):
            found.setdefault((*group, miss.code), _Tally(topic, miss.name, [])).answers.append(each)
    return sorted(found.values(), key=lambda tally: -len(tally.answers))


def _missed(results: Results) -> list[_Tally]:
    """A component is counted together across the versions of a quiz."""

    def misses(each: Marked) -> Iterator[tuple[tuple[str, ...], str, Miss]]:
        kind = each.mark.feedback.kind if each.mark.feedback else ""
        return (((each.item.topic, kind), each.item.topic, m) for m in each.missed_components)

    return _tallies(results, misses)


def _mistaken(results: Results) -> list[_Tally]:
    """The misconceptions behind wrong letters and numbers."""

    def misses(each: Marked) -> Iterator[tuple[tuple[str, ...], str, Miss]]:
        mistakes = () if each.mark.feedback else each.mistakes
        return (((each.item.topic,), each.item.topic, mistake) for mistake in mistakes)

    return _tallies(results, misses)


def _named(tally: _Tally) -> str:
    return f"{tally.topic}: {tally.name}"


def _reteach(results: Results) -> Iterator[Block]:
    tallies = _missed(results)[:_MOST_RETAUGHT]
    if tallies:
        yield Paragraph("The components that were missed most. The examples carry no names.")
    elif not results.is_quiz:
        yield Paragraph("No graded answer missed a component of its rubric.")
    for tally in tallies:
        count = counted(len(tally.answers), "answer")
        yield Paragraph(f"{tally.name} (missed in {count})", label=tally.topic, tone="caution")
        yield Bullets(tuple(f"“{_short(text, 400)}”" for text in _examples(tally.answers)))


def _examples(answers: Sequence[Marked]) -> list[str]:
    """An answer with nothing else wrong shows the mistake best."""
    clearest = sorted(answers, key=lambda each: len(each.missed_components))
    return list(dict.fromkeys(each.answer for each in clearest))[:_EXAMPLES]


def _misconceptions(results: Results) -> Iterator[Block]:
    for tally in _mistaken(results)[:_MOST_RETAUGHT]:
        counts = Counter((each.item, each.explanation) for each in tally.answers)
        (item, why), _ = counts.most_common(1)[0]
        answer = next(e.answer for e in tally.answers if (e.item, e.explanation) == (item, why))
        text = f"{capitalized(tally.name)} ({counted(len(tally.answers), 'answer')})"
        yield Paragraph(text, label=tally.topic, tone="caution")
        yield Bullets((f"{item.title}: {item.ask}", f"Answered “{_short(answer, 400)}”. {why}"))


def _by_topic(results: Results) -> tuple[Block, ...]:
    topics: dict[str, list[Marked]] = defaultdict(list)
    for each in results.marks():
        topics[each.item.topic].append(each)
    order = list(topics)
    if results.is_quiz:
        order.sort(key=lambda topic: 2 if (s := _share_earned(topics[topic])) is None else s)
    header = ("Topic" if results.is_quiz else "Question", *map(capitalized, _GRADES))
    rows = tuple((topic, *_counts(topics[topic]), _percent(topics[topic])) for topic in order)
    return (Table((*header, "Unsure", "Points"), rows),) if rows else ()


def _counts(marks: Sequence[Marked]) -> list[str]:
    grades = Counter[str](each.mark.grade for each in marks)
    waiting = sum(each.needs_teacher for each in marks)
    return [f"{count:,}" for count in (*map(grades.__getitem__, _GRADES), waiting)]


def _key(results: Results) -> Iterator[Block]:
    for item in results.items:
        yield Paragraph(item.ask, label=item.title, tone="note")
        yield Paragraph(item.key, label="Model answer", tone="good")
