"""Where a number comes from."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import Any, NamedTuple, TypeGuard

from ledger.entry import Entry
from ledger.errors import InputError
from projections.basics.fields import Field, Manner, Value
from projections.basics.names import key_of
from projections.basics.terms import Explanation, Term, total
from projections.basics.wording import listed
from projections.engine.game import Game
from projections.mechanics.acts import formulas_of
from projections.views.lines import Line
from projections.views.view import View
from projections.views.walk import Walk

MOST_SUGGESTED = 5
# How many entries of a running total are worth a screen. The rest are summed up.
MOST_LISTED = 40


class Explained(NamedTuple):
    character: str
    field: Field
    value: Value
    terms: list[Term]
    formula: str | None = None


def fields_named(text: str, game: Game[Any], known: Iterable[Field]) -> list[Field]:
    """One field, or all of a group such as `current` or `inventory`."""
    known = list(dict.fromkeys(known))
    spelled = {key_of(game.full_names[field]): field for field in known if field in game.full_names}
    spelled |= {field.label: field for field in known if field.label == "purse"}
    spelled |= {key_of(field).replace("_", " "): field for field in known}
    wanted = key_of(text).replace("_", " ")
    for candidate in (wanted, wanted.replace("-", " "), wanted.partition(".")[2]):
        if candidate in spelled and (candidate == wanted or "." not in candidate):
            return [spelled[candidate]]
    group = [field for key, field in spelled.items() if key.startswith(f"{wanted}.")]
    if group:
        return group
    alike = [field for key, field in spelled.items() if wanted in key]
    alike += [spelled[key] for key in get_close_matches(wanted, spelled, MOST_SUGGESTED, cutoff=0.65)]
    some = list(dict.fromkeys(alike))[:MOST_SUGGESTED]
    headlines = [field for field in known if field.group.manner is Manner.HEADLINE]
    stats = [each for each in game.stats or game.numbers if each in known and each not in headlines]
    # Stats come early, since a roll asks for one.
    examples = [*headlines[:1], *stats, *headlines[1:]][:MOST_SUGGESTED]
    advice = (
        f"Did you mean {listed(some, 'or')}?"
        if some
        else f"Try any number of the sheet, such as {listed(examples, 'or')}."
        if headlines
        else f"There is only {listed(known)}."
    )
    raise InputError(f'There is no field "{text}". {advice}')


def is_number(value: object) -> TypeGuard[int]:
    return isinstance(value, int) and not isinstance(value, bool)


def running_terms(lines: Iterable[Line], field: Field, *, in_brief: bool) -> list[Term]:
    """A running total is the sum of what each entry did to it."""
    terms = [term for line in lines if (term := term_from(line, field))]
    earlier = terms[:-MOST_LISTED] if in_brief else []
    return [Term(f"{len(earlier):,} earlier entries", total(earlier)), *terms[-MOST_LISTED:]] if earlier[1:] else terms


def term_from(line: Line, field: Field) -> Term | None:
    if line.changes and (change := line.changes.get(field)) and (amount := change.amount):
        note = f" ({line.entry.note})" if line.entry and line.entry.note else ""
        ruling = f" [ruling: {line.entry.ruling}]" if line.entry and line.entry.ruling else ""
        working = (
            f": {line.working}" if line.working and line.entry and getattr(line.entry.event, "working", None) else ""
        )
        return Term(f"{line.date} {line.phrase}{working}{note}{ruling}", amount, line.seq)
    return None


def explain(view: View, stream: str, text: str, *, in_brief: bool = False) -> Explained:
    explained = _explain(view, stream, text, in_brief=in_brief)
    terms = [term._replace(entry=None) for term in explained.terms] if view.for_players else explained.terms
    return explained._replace(terms=terms)


def _explain(view: View, stream: str, text: str, *, in_brief: bool) -> Explained:
    entries = view.entries(stream)
    (character,) = view.through(stream, entries, [view.moment])
    fields = character.fields()
    field, *others = fields_named(text, character.game, fields)
    if others:
        raise InputError(f"Which of {text}? Choose from {', '.join([field, *others])}.")
    value = fields[field]
    if explanation := character.explain(field):
        return Explained(character.name, field, value, *_with_rulings(entries, explanation))
    lines = list(Walk(view, stream).lines(entries))
    if is_number(value):
        return Explained(character.name, field, value, running_terms(lines, field, in_brief=in_brief))
    last = [line for line in lines if field in (line.changes or {})][-1:]
    terms = [Term(f"{line.date} {line.phrase}", 0, line.seq) for line in last]
    return Explained(character.name, field, value, terms + formulas_of(character, field.name))


def _with_rulings(entries: list[Entry], explanation: Explanation) -> Explanation:
    rulings = {entry.seq: entry.ruling for entry in entries if entry.ruling}
    terms = [
        term._replace(label=f"{term.label} [ruling: {rulings[term.entry]}]") if term.entry in rulings else term
        for term in explanation.terms
    ]
    return explanation._replace(terms=terms)
