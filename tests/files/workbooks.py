"""Workbooks written as a spreadsheet would, with typed cells."""

from datetime import date

import openpyxl
from odf import opendocument, style, table, text
from openpyxl.utils import get_column_letter, range_boundaries


def typed(cell):
    if cell.startswith("2026-"):
        return date.fromisoformat(cell)
    return int(cell) if cell.lstrip("-").isdigit() else cell or None


def save_workbook(path, sheets, merged=(), hidden=(), hidden_column=None):
    """`sheets` maps names to rows of text, and `merged` has ranges such as A2:A4 on the first."""
    sheets = {name: [[typed(cell) for cell in row] for row in rows] for name, rows in sheets.items()}
    (_xlsx if path.suffix == ".xlsx" else _ods)(sheets, merged, hidden, hidden_column).save(str(path))
    return path


def _xlsx(sheets, merged, hidden, hidden_column):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for row in rows:
            sheet.append(row)
    if hidden_column:
        book.worksheets[0].column_dimensions[get_column_letter(hidden_column)].hidden = True
    for block in merged:
        book.worksheets[0].merge_cells(block)
    return book


def _ods(sheets, merged, hidden, hidden_column):
    book, unseen = opendocument.OpenDocumentSpreadsheet(), style.Style(name="unseen", family="table")
    unseen.addElement(style.TableProperties(display="false"))
    book.automaticstyles.addElement(unseen)
    spans = {
        (top, left): {"numberrowsspanned": bottom - top + 1, "numbercolumnsspanned": right - left + 1}
        for left, top, right, bottom in map(range_boundaries, merged)
    }
    for name, rows in sheets.items():
        book.spreadsheet.addElement(
            sheet := table.Table(name=name, **({"stylename": unseen} if name in hidden else {}))
        )
        if hidden_column:
            sheet.addElement(table.TableColumn(numbercolumnsrepeated=hidden_column - 1))
            sheet.addElement(table.TableColumn(visibility="collapse"))
        for number, row in enumerate(rows, start=1):
            sheet.addElement(line := table.TableRow())
            for column, value in enumerate(row, start=1):
                kinds = {
                    int: {"valuetype": "float", "value": value},
                    date: {"valuetype": "date", "datevalue": str(value)},
                    str: {"valuetype": "string"},
                }
                is_formula = str(value).startswith("=")
                kind = {"formula": f"of:{value}"} if is_formula else kinds.get(type(value), {})
                line.addElement(cell := table.TableCell(**kind, **spans.get((number, column), {})))
                if value is not None and not is_formula:
                    cell.addElement(text.P(text=str(value)))
    return book
