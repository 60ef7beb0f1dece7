"""Where a number comes from."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from ledger.errors import InputError
from projections.characters.terms import Explanation, Term, total
from projections.games.game import Character, game_of
from projections.views.history import Walk
from projections.views.lines import Line
from projections.views.vantage import Vantage
from projections.words.names import key_of, pick


class Explained(NamedTuple):
    character: str
    field: str
    value: Any
    terms: list[Term]
    formula: str | None = None


def fields_named(text: str, stream: str, known: Iterable[str]) -> list[str]:
    """One field, or all of a group such as `current` or `inventory`."""
    known = list(dict.fromkeys(known))
    spelled = {key_of(name): field for field, name in game_of(stream).full_names.items() if field in known}
    spelled |= {key_of(field).replace("_", " "): field for field in known}
    wanted = key_of(text).replace("_", " ")
    for candidate in (wanted, wanted.replace("-", " "), wanted.partition(".")[2]):
        if candidate in spelled and (candidate == wanted or "." not in candidate):
            return [spelled[candidate]]
    group = [field for key, field in spelled.items() if key.startswith(f"{wanted}.")]
    return group or [pick(text, known, "field", f"Choose from {', '.join(known)}.")]


def is_number(value: object) -> bool:
    return type(value) is int


def running_terms(lines: Iterable[Line], field: str) -> list[Term]:
    """A running total is the sum of what each entry did to it."""
    return [term for line in lines if (term := term_from(line, field))]


def term_from(line: Line, field: str) -> Term | None:
    if line.changes and (change := line.changes.get(field)) and (amount := (change.after or 0) - (change.before or 0)):
        note = f" ({line.entry.note})" if line.entry and line.entry.note else ""
        ruling = f" [ruling: {line.entry.ruling}]" if line.entry and line.entry.ruling else ""
        return Term(f"{line.date} {line.phrase}{note}{ruling}", amount, line.seq)
    return None


def explain(vantage: Vantage, stream: str, text: str) -> Explained:
    character = vantage.character(stream)
    fields = game_of(stream).fields(character)
    field, *others = fields_named(text, stream, fields)
    if others:
        raise InputError(f"Which of {text}? Choose from {', '.join([field, *others])}.")
    value = fields[field]
    if explanation := formula_for(character, field):
        return Explained(character.name, field, value, *_with_rulings(vantage, stream, explanation))
    lines = list(Walk(vantage, stream).lines(vantage.entries(stream)))
    if is_number(value):
        return Explained(character.name, field, value, running_terms(lines, field))
    last = [line for line in lines if field in (line.changes or {})][-1:]
    return Explained(character.name, field, value, [Term(f"{line.date} {line.phrase}", 0, line.seq) for line in last])


def formula_for(character: Character, field: str) -> Explanation | None:
    return game_of(character.stream).explain(character, field)


def _with_rulings(vantage: Vantage, stream: str, explanation: Explanation) -> Explanation:
    rulings = {entry.seq: entry.ruling for entry in vantage.entries(stream) if entry.ruling}
    terms = [
        term._replace(label=f"{term.label} [ruling: {rulings[term.entry]}]") if term.entry in rulings else term
        for term in explanation.terms
    ]
    return explanation._replace(terms=terms)


def abridged(terms: list[Term], value: int) -> list[Term]:
    """The given terms, led by one that stands for all those before them."""
    return [Term("earlier entries", rest), *terms] if (rest := value - total(terms)) else terms
