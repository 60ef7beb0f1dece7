"""An amendment: the command that recorded a deed, with some of its fields changed, run as its replacement."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, cast

import attrs
from attrs import evolve

from ledger.deeds import RecordedDeed
from ledger.errors import InputError, Words
from ledger.events.campaign import SESSION_STREAM
from ledger.events.holdings import Awarded
from projections.application import corrections
from projections.application.transaction import Transaction
from projections.basics.advice import BY_NAME, Blank, Command, Input, Page, given_in, see
from projections.basics.formulas import symbol_of
from projections.engine.campaign import Campaign
from projections.engine.circumstances import Circumstances
from projections.engine.commands import Amend
from projections.engine.recall import again_in_place, command_of
from projections.engine.registry import Subject
from projections.engine.streams import system_of
from projections.engine.succession import Succession
from projections.mechanics.amounts import Amounts, by_unit_key, in_smallest
from projections.mechanics.counters import Award
from projections.mechanics.party import Who

Changes = Mapping[str, Any]
# The fields that say whether a group's amount was for each or was split.
SHARINGS = ("each", "split")


def amend(transaction: Transaction, command: Amend, circumstances: Circumstances) -> None:
    when = Circumstances(circumstances.on, circumstances.session, circumstances.before)
    is_moved = when != Circumstances()
    if not (command.names or command.changes or is_moved or circumstances.ruling):
        _reword(transaction, command.entry, circumstances)
        return
    amendment = Amendment(transaction.campaign, command.entry)
    deeds = amendment.deeds(command.names)
    if command.changes or circumstances.ruling or deeds[0].lead.stream == SESSION_STREAM:
        for seq, replacement in amendment.replacements(command.names, command.changes):
            transaction.execute(replacement, evolve(circumstances, replace=seq, is_amendment=True))
        return
    # A new date or note does not run the command again, so prices and dice stay as they are.
    if is_moved:
        with transaction.drafting(when) as draft:
            corrections.redate_entries(draft, [deed.lead.seq for deed in deeds])
    if not is_moved or circumstances != when:
        _reword(
            transaction, command.entry, circumstances, [deed.lead.stream for deed in deeds] if command.names else []
        )


def _reword(transaction: Transaction, seq: int, said: Circumstances, only: Sequence[str] = ()) -> None:
    if said.note is None and said.gm_note is None:
        lead = f"Say what changes, with an option of the command that made entry {seq}, or with "
        raise InputError(lead, Input(Circumstances, "note"), ".")
    with transaction.drafting(Circumstances()) as draft:
        corrections.reword(draft, seq, said.note, said.gm_note, only)


class Amendment:
    def __init__(self, campaign: Campaign, seq: int) -> None:
        self._campaign = campaign
        succession = Succession.of_entry(campaign, seq, "amended")
        self._named = named = succession.candidates[0]
        if not named.standing:
            raise InputError(f"Entry {seq} no longer stands, so there is nothing to amend.", *see(Page.LOG))
        if not issubclass(kind := succession.kind_of(named), Command):
            raise InputError(f"Only the notes of entry {seq} can be amended.")
        self.kind: type[Command] = kind
        self._shares = [each for each in succession.candidates if each.standing and succession.kind_of(each) is kind]
        self._shares.sort(key=lambda deed: deed.lead.position)

    def deeds(self, names: Sequence[str]) -> list[RecordedDeed]:
        """Returns every share of the group, or only the shares of the characters named."""
        by_stream, chosen = {each.lead.stream: each for each in self._shares}, []
        for name in names:
            if not system_of(self._named.lead.stream):
                raise InputError(f'"{name[:40]}" is no option.', *self.in_full())
            listing = self._campaign.directory.find(name, self._named.lead.position)
            if listing.stream not in by_stream:
                raise InputError(
                    f"{listing.name} has no share of entry {self._named.lead.seq}. To change whom it is about, "
                    "give the whole command again with ",
                    Input(Circumstances, "replace", self._named.lead.seq),
                    ".",
                )
            chosen.append(by_stream[listing.stream])
        return list(dict.fromkeys(chosen)) or self._shares

    def in_full(self) -> Words:
        """Advice on how to change something that an amendment cannot."""
        return " To change anything else, edit the whole command: ", again_in_place(self._campaign, self._named.latest)

    def replacements(self, names: Sequence[str], changes: Changes) -> list[tuple[int, Command]]:
        """Returns each command to run, with the entry that it replaces. Equal shares get one command."""
        deeds, seq, changes = self.deeds(names), self._named.lead.seq, self._with_coins_added_up(changes)
        if changes and set(changes) <= set(SHARINGS):
            sharing = Input(Award, next(iter(changes)))
            raise InputError(sharing, " says how a new amount is meant, and changes nothing alone. Give both.")
        if "excepted" in changes.get("who", ()):
            raise InputError(
                f"An amendment takes nobody out of entry {seq}. Void their share's entry, and then amend the total "
                "if it was split. To change only some shares, give their names.",
                *see(Page.LOG),
            )
        said = self._sharing(deeds, changes, is_whole_group=not names) if self.kind is Award else None
        groups: dict[object, dict[RecordedDeed, Any]] = defaultdict(dict)
        for deed in deeds:
            own: Any = self._command(deed)
            groups[repr(evolve(_changed(own, changes), who=None)) if hasattr(own, "who") else deed][deed] = own
        if said == "split" and len(groups) > 1:
            raise InputError("The shares no longer have the same other amounts. Name each character to amend.")
        changes = {**changes, said: True} if said else changes
        return [(next(iter(each)).lead.seq, _changed(_for_all(each, said), changes)) for each in groups.values()]

    def _with_coins_added_up(self, changes: Changes) -> Changes:
        """Money in any coin takes the place of the money that the entry had."""
        setting, system = self._campaign.setting_history.latest, system_of(self._named.lead.stream)
        games, added_up = (
            [each for each in setting.games if each.coins and system in (None, each.system)],
            dict(changes),
        )
        for name in changes.keys() & {"amounts", "reward", "numbers"} if games else ():
            amounts: Amounts = dict(changes[name])
            for game in games:
                amounts = in_smallest(amounts, game)
            added_up[name] = amounts if isinstance(changes[name], Mapping) else [*amounts.items()]
        return added_up

    def _command(self, deed: RecordedDeed) -> Command:
        command = cast(Command, command_of(self._campaign, deed.latest))
        if any(isinstance(each, Blank) for each in given_in(command).values()):
            raise InputError(f"Entry {deed.lead.seq} came from a file. Edit that, and run ", command, " again.")
        return command

    def _sharing(self, deeds: list[RecordedDeed], changes: Changes, is_whole_group: bool) -> str | None:
        if given := [each for each in SHARINGS if each in changes]:
            return given[0]
        if not changes or not (is_whole_group or len(deeds) > 1):
            return None
        if is_whole_group:
            said = next(filter(None, map(_sharing_of, (self._named, *deeds))), None)
        else:
            sharings = set(map(_sharing_of, deeds)) - {None}
            said = sharings.pop() if len(sharings) == 1 else None
        if said is None and len(deeds) > 1:
            raise InputError(
                f"Entry {self._named.lead.seq} does not say whether it was split. Add ",
                Input(Award, "each"),
                " if the amount is what each gains, or ",
                Input(Award, "split"),
                " if it is their total.",
            )
        return said


def _sharing_of(deed: RecordedDeed) -> str | None:
    """Whether the amount was for each or split.

    A share that was replaced alone has lost that, so older versions are read.
    """
    awards = (each.event for each in reversed(deed.parts) if isinstance(each.event, Awarded))
    return next(("split" if each.split_of else "each" for each in awards if each.split_of or each.each), None)


def _for_all(shares: Mapping[RecordedDeed, Any], sharing: str | None) -> Any:
    """One command for the characters of all these shares."""
    first, command = next(iter(shares.items()))
    if len(shares) > 1:
        command = evolve(command, who=Who([name for each in shares.values() for name in each.who.names]))
    if sharing != "split":
        return command
    # A split must come out at the shares that they have now. Keep the typed total if it still does.
    typed, count = by_unit_key(cast(Awarded, first.lead.event).split_of), len(shares)
    totals = {unit: share * count for unit, share in command.amounts.items()}
    kept = {unit: total for unit, total in typed.items() if total // count == command.amounts[unit]}
    return evolve(command, amounts=totals | kept)


def _changed(record: Any, changes: Changes) -> Any:
    """Applies the changes. In a field with several named values, only those named change."""
    fields, new = attrs.fields_dict(type(record)), dict[str, Any]()
    for name, change in changes.items():
        old = getattr(record, name)
        if name == "choices":
            own = {type(each): each for each in old}
            new[name] = [*(own | {cls: _changed(own.get(cls) or cls(), each) for cls, each in change.items()}).values()]
        elif attrs.has(type(old)):
            new[name] = _changed(old, change)
        elif isinstance(old, Mapping):
            new[name] = dict(_by_name(old.items(), [*dict(change).items()]))
        else:
            new[name] = _by_name(old, change) if fields[name].metadata == BY_NAME else change
    return evolve(record, **new)


def _by_name(old: Iterable[tuple[str, Any]], given: Sequence[tuple[str, Any]]) -> list[tuple[str, Any]]:
    named = {symbol_of(name) for name, _ in given}
    return [*(pair for pair in old if symbol_of(pair[0]) not in named), *given]


SUBJECT = Subject(procedures=[amend])
