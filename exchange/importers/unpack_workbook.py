"""A program: a workbook on standard input, its sheets as JSON on standard output.

Calamine lays out every cell up to the farthest one, so a tiny file can ask for all the memory there is, and that
ends the process. Here it ends only this one.
"""

import contextlib
import io
import json
import sys

from python_calamine import CalamineWorkbook, SheetVisibleEnum

TOO_BIG, UNREADABLE = 3, 4


def _text(cell: object) -> str:
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)


def main(max_cells: int, max_text: int, address_space: int) -> int:
    if sys.platform != "win32":
        import resource

        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_AS, (address_space, address_space))
    sheets = []
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
        for about in book.sheets_metadata:
            sheet = book.get_sheet_by_name(about.name)
            max_cells -= (sheet.total_height + 1) * (sheet.total_width + 1)
            if max_cells < 0:
                return TOO_BIG
            rows = [[_text(cell) for cell in row] for row in sheet.to_python(skip_empty_area=False)]
            sheets.append([about.name, about.visible == SheetVisibleEnum.Visible, rows])
    except Exception as error:
        return TOO_BIG if isinstance(error, MemoryError) or "limit exceeded" in str(error) else UNREADABLE
    if len(text := json.dumps(sheets)) > max_text:
        return TOO_BIG
    sys.stdout.write(text)
    return 0


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
