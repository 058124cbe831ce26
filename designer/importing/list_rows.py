"""The rows of someone's own list, read by the columns that they were matched to."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from designer.core.design import Design
from designer.core.errors import InvalidInput, fold, quoted
from designer.core.forms.cells import Cell, Column, Implied, spelling
from designer.core.forms.fields import Amount, Choices, Text
from designer.core.forms.options import Choice
from designer.core.game import Game
from designer.core.notation import PLAIN
from designer.core.violations import RuleViolation
from designer.importing.matching import DESCRIPTION, NAME, NOTES, TAGS, columns_for, unit_in
from designer.importing.outcome import Message, RowOutcome, disagreement
from designer.importing.table import LONGEST_FIGURE, NAME_HEADINGS, Row, Table, is_blank
from designer.storage import design_file

_TEXT_FIELDS = {NAME.key: design_file.NAME, DESCRIPTION.key: design_file.DESCRIPTION, TAGS.key: design_file.TAGS}
_NOTES_HEADINGS = ("notes", "note")
_FOOTNOTE = re.compile(r" ?([*†‡¹²³]+|\([^()]*\)|\[[^][]*\])$")
_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_DATE = re.compile(
    rf"""\d{{4}}-\d\d-\d\d.* | \d\d?[/.-]\d\d?[/.-](19|20)\d\d | 0\d[/.]\d\d[/.]\d\d
        | \d\d?[ .-]+{_MONTH}([ -]\d+)? | {_MONTH}[ -]\d+""",
    re.VERBOSE | re.IGNORECASE,
)
_TOTALS = ("total", "totals", "grand total", "subtotal", "sum")


class ListReader:
    """Reads one table's rows. `matched` has a column for each of its headings."""

    def __init__(self, table: Table, game: Game, matched: Sequence[Column]) -> None:
        self._table = table
        self._game = game
        self._matched = matched
        self._declared = columns_for(game)
        self._start = {**game.form.defaults, **self._declared.unstated}
        self._places = {column.key: place for place, column in enumerate(matched)}
        self._fields = [place for place, column in enumerate(matched) if column.read]
        self._checked = [place for place, column in enumerate(matched) if column.stats]
        self._notes = [place for place, column in enumerate(matched) if column is NOTES]
        texts = (DESCRIPTION.key, NOTES.key, TAGS.key, *(field.key for field in game.form if isinstance(field, Text)))
        # What the prose implies is on every sheet, so a private column's must not count.
        private = [place for place in self._notes if table.is_private(place)]
        self._prose = [place for place, column in enumerate(matched) if column.key in texts and place not in private]
        self._units = [unit_in(heading) for heading in table.headings]
        self._titles = [table.title_of(place) for place in range(len(matched))]
        figures = [place for place in self._fields if isinstance(game.form.fields[matched[place].key], Amount)]
        self._decimal = table.decimal_mark([*figures, *self._checked])
        # A long list repeats its cells. An `ExactNumber` is not read as the equal text is.
        self._cell = lru_cache(maxsize=None, typed=True)(self._read_cell)
        self._assumed: dict[str, dict[str, None]] = {}

    @property
    def fault(self) -> str:
        """Why no row can be read, if so."""
        if not self._fields:
            return f"no column is one of {self._game.name}'s: {', '.join(field.label for field in self._game.form)}"
        for key in (NAME.key, *self._declared.required):
            if key not in self._places:
                return f"no column is headed {key.capitalize()}"
        return ""

    def remarks(self) -> list[str]:
        """What holds for all the rows that have been read."""
        table = self._table
        public = [place for place, column in enumerate(self._matched) if column.read or column in (NAME, DESCRIPTION)]
        remarks = [f"players will see: {', '.join(self._titles[place] for place in public)}"]
        name = self._places[NAME.key]
        if spelling(table.headings[name]) not in NAME_HEADINGS:
            remarks.append(f"the names are taken from {table.title_of(name)}")
        if kept := [place for place in self._notes if fold(table.headings[place]) not in ("", *_NOTES_HEADINGS)]:
            remarks.append(f"kept in the private notes: {', '.join(map(table.title_of, kept))}")
        if self._assumed:
            assumed = (f"{label} ({' or '.join(values)})" for label, values in self._assumed.items())
            remarks.append(f"not in the table, so left at the default: {', '.join(assumed)}")
        return remarks

    def read(self, row: Row) -> RowOutcome:
        texts = row.cells
        name = texts[self._places[NAME.key]]
        filled = [place for place in self._fields if not is_blank(texts[place])]
        if fold(name).rstrip(":") in _TOTALS or not (filled or any(texts[place] for place in self._checked)):
            first = quoted(name or next(filter(None, texts)))
            return RowOutcome(row, None, [Message(f"{first} is taken for a heading or a total, and left out")])
        cells = {place: self._cell(place, texts[place]) for place in filled}
        faults = [Message(str(cell), place, True) for place, cell in cells.items() if isinstance(cell, InvalidInput)]
        for key in (NAME.key, *self._declared.required):
            if is_blank(texts[self._places[key]]):
                faults.append(Message(f"a weapon needs a {key}", self._places[key], True))
        faults += self._text_faults(texts)
        if faults:
            return RowOutcome(row, None, faults)
        read = {place: cell for place, cell in cells.items() if isinstance(cell, Cell)}
        choices, messages = self._choices(texts, read)
        messages += self._checks(texts, choices)
        return RowOutcome(row, self._design(texts, choices, messages), messages)

    def _read_cell(self, place: int, text: str) -> Cell | InvalidInput:
        """Reads a cell as it stands, or else without its footnote: `4*`, or `100 (belt)`."""
        if len(text) > LONGEST_FIGURE:
            return InvalidInput.because(f"is longer than the limit of {LONGEST_FIGURE:,} characters")
        for attempt in dict.fromkeys((text, _FOOTNOTE.sub("", text).strip() or text)):
            try:
                cell = self._read_exactly(place, attempt)
            except InvalidInput as invalid:
                fault = invalid.with_traceback(None)
            else:
                cell.remarks += [] if attempt is text else [f"is taken as {attempt}"]
                return cell
        return fault

    def _read_exactly(self, place: int, text: str) -> Cell:
        column = self._matched[place]
        assert column.read
        if _DATE.fullmatch(text) and not isinstance(self._game.form.fields[column.key], Text):
            advice = "format the column as Text and type it again"
            raise InvalidInput.because(f"is a date, which a spreadsheet makes of a cell such as 2/3/4; {advice}")
        cell = Cell(self._game.form, text, self._decimal, self._units[place])
        column.read(cell)
        return cell

    def _text_faults(self, texts: Sequence[str]) -> list[Message]:
        faults = []
        for key, field in _TEXT_FIELDS.items():
            try:
                field.parse(self._text(texts, key))
            except InvalidInput as invalid:
                faults.append(Message(str(invalid), self._places[key], True))
        return faults

    def _text(self, texts: Sequence[str], key: str) -> str:
        text = texts[self._places[key]] if key in self._places else ""
        return "" if is_blank(text) else str(text).replace("\r\n", "\n")

    def _choices(self, texts: Sequence[str], cells: dict[int, Cell]) -> tuple[Choices, list[Message]]:
        """What the cells state, then what they and the prose imply, then the defaults."""
        stated: dict[str, object] = {}
        messages = []
        for place, cell in cells.items():
            for key, value in cell.given.items():
                stated[key] = _joined(stated.get(key), value)
            messages += [Message(remark, place) for remark in dict.fromkeys(cell.remarks)]
        blank = {self._matched[place].key: place for place in self._fields if place not in cells}
        suggestions: list[tuple[int | None, Iterable[tuple[str, Implied]]]]
        suggestions = [(place, cell.implied.items()) for place, cell in cells.items() if cell.implied]
        suggestions.append((None, self._in_prose(texts)))
        suggestions.append((None, self._declared.implied_by_blanks(blank, stated).items()))
        for source, implied in suggestions:
            for key, (value, remark) in implied:
                if key not in stated:
                    stated[key] = value
                    if remark:
                        messages.append(Message(remark, source))
        choices = self._with_defaults(stated)
        for place, cell in cells.items():
            key = self._matched[place].key
            if cell.given.get(key) and not self._game.form.fields[key].shown(choices):
                messages.append(Message("does not count for this kind of weapon", place))
        return choices, messages + self._defaults_taken(choices, stated, blank)

    def _defaults_taken(self, choices: Choices, stated: Choices, blank: dict[str, int]) -> list[Message]:
        """Gives each blank cell a message. What has no column is said once, in `remarks`."""
        messages = []
        for field in self._game.form:
            if field.key in stated or not (choices[field.key] and field.shown(choices)):
                continue
            shown = field.show(choices[field.key], PLAIN)
            if field.key in blank:
                messages.append(Message(f"gives nothing, so {field.label} is taken as {shown}", blank[field.key]))
            else:
                self._assumed.setdefault(field.label, {})[shown] = None
        return messages

    def _in_prose(self, texts: Sequence[str]) -> list[tuple[str, Implied]]:
        prose = "\n".join(texts[place] for place in self._prose)
        implied = []
        for pattern, (key, text) in self._declared.in_prose.items():
            if found := pattern.search(prose):
                field = self._game.form.fields[key]
                value = field.parse(found.expand(text))
                remark = f"says {quoted(found[0])}, so {field.label} is taken as {field.show(value, PLAIN)}"
                implied.append((key, Implied(value, remark)))
        return implied

    def _with_defaults(self, stated: Choices) -> Choices:
        """Fills in what is not stated. A pick may bring defaults of its own: a box holds more than one round."""
        choices = dict(self._start)
        for key, value in stated.items():
            if value != self._start[key] and isinstance(self._game.form.fields[key], Choice):
                choices |= self._game.follow_on(choices, {key: value})
        return choices | dict(stated)

    def _checks(self, texts: Sequence[str], choices: Choices) -> list[Message]:
        sheet = self._game.sheet(choices)
        messages = []
        for place in (place for place in self._checked if not is_blank(texts[place])):
            cell = Cell(self._game.form, texts[place], self._decimal, self._units[place])
            remark = disagreement(cell, self._matched[place].stats, self._game, sheet)
            if remark:
                messages += [Message(each, place) for each in (*dict.fromkeys(cell.remarks), remark)]
        return messages + illegal(sheet.violations)

    def _design(self, texts: Sequence[str], choices: Choices, messages: Sequence[Message]) -> Design:
        """Makes the design, whose notes keep the columns with no field and the cells not taken as written."""
        places = {*self._notes, *(message.place for message in messages if message.place is not None)}
        kept = [(self._titles[place], texts[place]) for place in places if not is_blank(texts[place])]
        # In one order whatever that of the columns, so that the same weapon is known again.
        lines = [text for title, text in sorted(kept) if fold(title) in _NOTES_HEADINGS]
        lines += [f"{title}: {text}" for title, text in sorted(kept) if fold(title) not in _NOTES_HEADINGS]
        return Design(
            self._game.id,
            " ".join(self._text(texts, NAME.key).split()),
            choices,
            design_file.TAGS.parse(self._text(texts, TAGS.key)),
            "\n".join(lines).replace("\r\n", "\n"),
            description=self._text(texts, DESCRIPTION.key),
        )


def illegal(violations: Iterable[RuleViolation]) -> list[Message]:
    errors = [violation for violation in violations if violation.severity == "error"]
    return [Message(f"comes in, but breaks the rules: {error.message}") for error in errors]


def _joined(first: object, second: object) -> object:
    """Joins the parts that two columns name. Of any other two values, the second wins."""
    if isinstance(first, tuple) and isinstance(second, tuple):
        return (*first, *(item for item in second if item not in first))
    return second
