"""Lists as files, and the way through a preview page."""

import io

import openpyxl

from scoring.players.lists import files, rows


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, lines in sheets.items():
        sheet = book.create_sheet(title)
        for line in lines:
            sheet.append(line)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def read(content, filename="list.csv"):
    data = content.encode() if isinstance(content, str) else content
    return rows.read(rows.lay_out(rows.choose(files.sheets_of(filename, data))))


def names(reading):
    assert not reading.problems
    return [" + ".join(person.name for person in row.people) for row in reading.rows]


def confirm(client, url, shown, **fields):
    """Send the preview in that response back, as its button does."""
    preview = shown.context["preview"]
    sent = {"packed": preview.form.repacked, "digest": preview.digest, "confirm": ""}
    return client.post(url, sent | fields)
