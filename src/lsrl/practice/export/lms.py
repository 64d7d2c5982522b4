"""What the learning management systems share: one item for each part, in plain HTML."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from hashlib import sha256

from lsrl.document.blocks import Block, Paragraph, Preformatted
from lsrl.document.figures import Figure
from lsrl.practice.display import key_blocks
from lsrl.practice.question import Part
from lsrl.practice.quiz import Version
from lsrl.render.files import figure_png
from lsrl.render.jinja import macros
from lsrl.render.terminal import blocks_text


@dataclass(frozen=True, slots=True)
class Item:
    """Its HTML is held as ordinary strings, so that the XML templates escape it once more."""

    name: str
    part: Part
    text: str
    solution: str
    images: dict[str, bytes]


def items(version: Version, image_folder: str) -> Iterator[Item]:
    """Each part repeats its question's stem, since a system may show one item at a time."""
    drawn: dict[int, bytes] = {}
    for label, question, index in version.items():
        part, images = question.parts[index], _Images(image_folder, drawn)
        yield Item(
            # The topic is left out: students see the name, and "Removing a point" is a hint.
            name=f"Question {label}",
            part=part,
            text=_html((*question.stem, Paragraph(part.ask)), images),
            solution=_html((*key_blocks(part), *question.solution), images),
            images=images.files,
        )


def paragraph(text: str) -> str:
    return _html([Paragraph(text)], None)


def plain_number(value: float, offset: float = 0) -> str:
    """A sum in plain digits, free of binary rounding.

    >>> plain_number(0.1, 0.2), plain_number(-1e-7)
    ('0.3', '-0.0000001')
    """
    return f"{(Decimal(repr(value)) + Decimal(repr(offset))).normalize():f}"


class _Images:
    def __init__(self, folder: str, drawn: dict[int, bytes]) -> None:
        self._folder, self._drawn = folder, drawn
        self.files: dict[str, bytes] = {}

    def link(self, figure: Figure) -> str:
        """Named by content, so that importing another quiz cannot replace this one's plots."""
        if id(figure) not in self._drawn:
            self._drawn[id(figure)] = figure_png(figure)
        png = self._drawn[id(figure)]
        name = f"plot-{sha256(png).hexdigest()[:16]}.png"
        self.files[name] = png
        return f"{self._folder}/{name}"


def _html(blocks: Iterable[Block], images: _Images | None) -> str:
    layout, pieces = macros("lsrl.practice", "plain.html"), []
    for block in blocks:
        plain = (
            block if hasattr(layout, type(block).__name__) else Preformatted(blocks_text([block]))
        )
        pieces.append(getattr(layout, type(plain).__name__)(plain, images))
    return "".join(pieces).strip()
