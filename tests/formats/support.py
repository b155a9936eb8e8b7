"""A small data set, and what augmenting it must give."""

import csv
import io

ROWS = [
    ["007", "The pump is running.", "on"],
    ["NA", "Today, the café fan is not running.", "off"],
    ["NULL", "The boiler is lit.", "on"],
]
NEW = [
    ["", "The pump is not running.", "off", "1"],
    ["", "Today, the café fan is running.", "on", "2"],
    ["", "The boiler is not lit.", "off", "3"],
]
HEADER = ["id", "text", "label"]
OPPOSITE = ("--opposite", "on", "off")


def delimited(rows=(HEADER, *ROWS), **dialect):
    text = io.StringIO()
    csv.writer(text, **{"lineterminator": "\n", **dialect}).writerows(rows)
    return text.getvalue()


def parsed(text, **dialect):
    return list(csv.reader(io.StringIO(text, newline=""), **dialect))


def saved(path, content):
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path
