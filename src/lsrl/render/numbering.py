"""Which number each list of steps starts from."""

from collections.abc import Iterable, Iterator

from lsrl.document.blocks import Block, Steps, Table


def with_first_numbers(blocks: Iterable[Block]) -> Iterator[tuple[Block, int]]:
    """Steps count on past a table, which is part of the same work, and otherwise start again."""
    first = 1
    for block in blocks:
        yield block, first
        if isinstance(block, Steps):
            first += len(block.steps)
        elif not isinstance(block, Table):
            first = 1
