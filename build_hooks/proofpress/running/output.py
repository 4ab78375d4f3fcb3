"""Turns what a process wrote into plain lines, as a terminal of endless width would show them.

Two things differ from a terminal, so that nothing is lost or garbled: words after a carriage
return replace the whole line, and a cleared screen scrolls away instead of vanishing.
"""

import re
import unicodedata

from proofpress.records.record import Line

MARK_START = b"\x1b_proofpress"
MARK_LENGTH = len(MARK_START) + 9
_TOKEN = re.compile(
    r"""
      (?P<text> [^\x00-\x08\x0a-\x1f\x7f-\x9f\ufdd0-\ufdef]+ )
    | \x1b_proofpress (?P<script_line> \d{7} ) \x1b\\
    | \x1b\[ (?P<arguments> [0-9;]{0,20} ) (?P<command> [@A-HJKPX`dfsu] )
    | (?P<control> \n | \x08*+\r | \x1b[78Mc] )
    | (?P<backspaces> \x08+ )
    | \x1b\[ [0-?]* [ -/]* [@-~]                        # dropped: colours and modes,
    | \x1b[\]_] [^\x07\x1b\n]* (?: \x07 | \x1b\\ )      # titles and links,
    | \x1b [ -/]* [0-~]                                 # and all other escapes
    """,
    re.VERBOSE,
)
_FARTHEST_MOVE = 500  # rows or columns past what was written, as a screen's edge would stop it
_TAB = 8


def plain_lines(raw: bytes) -> list[Line]:
    """Each line as a terminal would leave it, with the script line that wrote its last words."""
    screen = _Screen()
    for token in _TOKEN.finditer(raw.decode("utf-8", "replace")):
        match token.lastgroup:
            case "text":
                screen.write(token[0])
            case "script_line":
                screen.mark(int(token["script_line"]))
            case "command":
                screen.command(token["command"], token["arguments"])
            case "control":
                screen.control(token[0].lstrip("\b"))
            case "backspaces":
                screen.command("D", str(len(token[0])))
    lines = [row.line() for row in screen.rows]
    while len(lines) > screen.y and not lines[-1].text:
        lines.pop()
    return lines


class _Row:
    """One line of the screen. It is split into cells only once a cursor moves in it."""

    __slots__ = ("_cells", "_pieces", "has_words", "printed_by")

    def __init__(self, printed_by: int) -> None:
        self.printed_by = printed_by
        self.clear()

    def clear(self) -> None:
        self.has_words = False
        self._pieces: list[str] = []
        self._cells: list[str] | None = None

    @property
    def cells(self) -> list[str]:
        """A cell for each column; those that a wide character or a tab runs over are empty."""
        if self._cells is None:
            self._cells = []
            self.write("".join(self._pieces), 0)
        return self._cells

    def write(self, text: str, column: int | None) -> int | None:
        """Writes at a column and gives the next one. None stands for the row's end."""
        if column is None and self._cells is None:
            self._pieces.append(text)
            return None
        cells = self.cells
        column = len(cells) if column is None else column
        cells.extend(" " * (column - len(cells)))
        if text.isascii() and "\t" not in text:
            cells[column : column + len(text)] = text
            return column + len(text)
        for character in text:
            width = _width(character, column)
            if not width and column:
                cells[column - 1] += character
            elif character != "\t" or column >= len(cells):
                cells[column : column + width] = [character, *[""] * (width - 1)]
            column += width
            cells.extend(" " * (column - len(cells)))
        return column

    def line(self) -> Line:
        text = "".join(self._pieces) if self._cells is None else "".join(self._cells).rstrip(" ")
        return Line(text, self.printed_by)


def _width(character: str, column: int) -> int:
    if character == "\t":
        return _TAB - column % _TAB
    if character.isascii():
        return 1
    if unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return 0
    return 2 if unicodedata.east_asian_width(character) in "WF" else 1


class _Screen:
    """Rows of text and a cursor."""

    def __init__(self) -> None:
        self.rows = [_Row(0)]
        self.y = 0
        self._x: int | None = None  # None at the row's end, which spares counting columns
        self._top = 0  # the first row since the screen was cleared
        self._saved = (0, 0)
        self._script_line = 0
        self._returned = False  # words now would start a new frame
        self._homed = False  # erasing now would clear the screen

    def write(self, text: str) -> None:
        row = self.rows[self.y]
        if self._returned:
            row.clear()
            self._x = None
        self._returned = self._homed = False
        self._x = row.write(text, self._x)
        if not text.isspace():
            row.has_words, row.printed_by = True, self._script_line

    def mark(self, script_line: int) -> None:
        self._script_line = script_line
        if script_line and not self.rows[self.y].has_words:
            self.rows[self.y].printed_by = script_line

    def control(self, code: str) -> None:
        match code:
            case "\n" if self.y + 1 == len(self.rows):
                self.rows.append(_Row(self._script_line))
                self.y, self._x, self._returned, self._homed = self.y + 1, None, False, False
            case "\n":
                self._move(self.y + 1, 0)
            case "\r":
                self._x, self._returned = 0, True
            case "\x1bM":
                self.command("A", "")
            case "\x1b7":
                self.command("s", "")
            case "\x1b8":
                self.command("u", "")
            case "\x1bc":
                self._scroll_away()

    def command(self, letter: str, arguments: str) -> None:
        """Carries out an ANSI control sequence."""
        first, second, *_ = (int(number or 0) for number in f"{arguments};".split(";"))
        count = first or 1
        match letter:
            case "A" | "B":
                returned = self._returned
                self._move(self.y + (count if letter == "B" else -count), self._column)
                self._returned = returned
            case "C" | "D":
                self._move(self.y, self._column + (count if letter == "C" else -count))
            case "E" | "F":
                self._move(self.y + (count if letter == "E" else -count), 0)
            case "G" | "`":
                self._move(self.y, count - 1)
            case "d":
                self._move(self._top + count - 1, self._column)
            case "H" | "f":
                self._move(self._top + count - 1, second - 1)
                self._homed = count == 1 and second <= 1
            case "s":
                self._saved = (self.y, self._column)
            case "u":
                self._move(*self._saved)
            case "J" if first >= 2 or self._homed:
                self._scroll_away()
            case "J":
                self._erase_in_row(first)
                self._erase_rows(above=first == 1)
            case "K":
                self._erase_in_row(first)
            case _:
                self._edit(letter, min(count, _FARTHEST_MOVE))

    @property
    def _column(self) -> int:
        return len(self.rows[self.y].cells) if self._x is None else self._x

    def _move(self, y: int, x: int) -> None:
        self.y = max(self._top, min(y, max(len(self.rows) - 1, self._top + _FARTHEST_MOVE)))
        self.rows += (_Row(self._script_line) for _ in range(len(self.rows), self.y + 1))
        if x > _FARTHEST_MOVE:
            x = min(x, max(len(self.rows[self.y].cells), _FARTHEST_MOVE))
        self._x, self._returned, self._homed = max(x, 0), False, False

    def _erase_in_row(self, part: int) -> None:
        """Part 0 is from the cursor on, 1 is up to the cursor, and 2 is all."""
        if part == 0 and self._x is None:
            return
        row, self._x = self.rows[self.y], self._column
        if part == 2 or (part == 0 and self._x == 0):
            row.clear()
        elif part == 0:
            del row.cells[self._x :]
        else:
            row.cells[: self._x + 1] = " " * (self._x + 1)

    def _erase_rows(self, above: bool) -> None:
        if above:
            for row in self.rows[self._top : self.y]:
                row.clear()
        else:
            del self.rows[self.y + 1 :]

    def _edit(self, letter: str, count: int) -> None:
        """Inserts, deletes or blanks characters at the cursor."""
        cells, x = self.rows[self.y].cells, self._column
        self._x = x
        if letter == "@":
            cells[x:x] = " " * count
        elif letter == "P":
            del cells[x : x + count]
        else:
            cells[x : x + count] = " " * count

    def _scroll_away(self) -> None:
        if self.rows[-1].has_words:
            self.rows.append(_Row(self._script_line))
        self._top = len(self.rows) - 1
        self._move(self._top, 0)
