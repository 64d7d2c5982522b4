"""The survey of an Excel 97–2003 workbook, whose cells and formats are not XML."""

import io

import xlrd

from lsrl.read.files.survey import Survey, is_percent_format


def survey_xls(data: bytes) -> dict[str, Survey]:
    book = xlrd.open_workbook(
        file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
    )
    formats = {key for key, f in book.format_map.items() if is_percent_format(f.format_str or "")}
    percent_styles = {style.xf_index for style in book.xf_list if style.format_key in formats}
    surveys = {}
    for sheet in book.sheets():
        survey = Survey()
        for row in range(sheet.nrows):
            for column, kind in enumerate(sheet.row_types(row)):
                if kind not in (xlrd.XL_CELL_EMPTY, xlrd.XL_CELL_BLANK):
                    style = sheet.cell_xf_index(row, column)
                    survey.add(row, column, is_percent=style in percent_styles)
        surveys[sheet.name] = survey.check(sheet.name)
    return surveys
