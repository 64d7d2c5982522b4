"""A Parquet file's columns."""

from typing import BinaryIO

import polars as pl

from lsrl import limits
from lsrl.errors import DataError
from lsrl.read.frames import Values, table_from_columns
from lsrl.read.store.cells import EXACT_BELOW
from lsrl.read.store.series import SeriesCells
from lsrl.read.store.table import Table


def read_parquet(file: BinaryIO) -> Table:
    try:
        scan = pl.scan_parquet(file.read())
        schema = scan.collect_schema()
        limits.COLUMNS.check(len(schema))
        limits.ROWS.check(scan.select(pl.len()).collect().item())
        flat = [
            pl.nth(i)
            for i, t in enumerate(schema.values())
            if not (t.is_nested() or t == pl.Binary)
        ]
        columns = {series.name: _values(series) for series in scan.select(flat).collect()}
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException, OSError) as error:
        raise DataError("This Parquet file is damaged. Export it again, or as CSV.") from error
    return table_from_columns(columns)


def _values(series: pl.Series) -> Values:
    if series.dtype.is_numeric():
        floats = series.cast(pl.Float64)
        if not series.dtype.is_integer() or not (floats.abs() >= EXACT_BELOW).any():
            return floats.to_numpy()
    if series.dtype == pl.Duration:
        return series.to_numpy()
    return SeriesCells(series.cast(pl.String).str.strip_chars().fill_null(""))
