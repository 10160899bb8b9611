"""Building the files that brands have."""

import csv
import io
import json
import zipfile

import openpyxl


def as_csv(rows, delimiter=","):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()


def as_xlsx(rows=None, /, *, formats=None, hidden=(), **sheets):
    """`formats` gives the number format of cells on the first sheet, such as "B2"."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, grid in (sheets or {"Sheet1": rows}).items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for row in grid:
            sheet.append(row)
    for cell, number_format in (formats or {}).items():
        book.worksheets[0][cell].number_format = number_format
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


def as_zip(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


def save(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def garbled(text):
    """As Meta's archive writes it."""
    return text.encode().decode("latin-1")


def archived(sender, at, text=None, **fields):
    content = {} if text is None else {"content": garbled(text)}
    milliseconds = round(at.timestamp() * 1000)
    return {"sender_name": garbled(sender), "timestamp_ms": milliseconds, **content, **fields}


def thread_file(names, messages):
    """`messages` are oldest first. The title is the first name, as it is the customer's."""
    participants = [{"name": garbled(name)} for name in names]
    title = participants[0]["name"]
    return json.dumps({"participants": participants, "title": title, "messages": messages[::-1]})
