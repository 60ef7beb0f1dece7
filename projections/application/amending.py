"""An amendment: the command that recorded a deed, with some of its choices changed, run as its replacement."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ledger.advice import Blank, Option, Step, Value, Words, as_argument, see
from ledger.deeds import RecordedDeed, parts_of
from ledger.errors import InputError
from projections.application.steps import SHARINGS, bare_step, names_in, own_step, step_again
from projections.basics.names import key_of
from projections.engine.campaign import Campaign
from projections.engine.succession import Succession
from projections.games import system_of

# Each option that the GM gave, with its values as typed. A switch has none.
Choices = Mapping[str, Sequence[str]]


class Replacement(NamedTuple):
    seq: int
    step: Step


class Amendment:
    def __init__(self, campaign: Campaign, seq: int) -> None:
        self._campaign = campaign
        succession = Succession.of_entry(campaign, seq, "amended")
        self._named = named = succession.candidates[0]
        if not named.standing:
            raise InputError(f"Entry {seq} no longer stands, so there is nothing to amend.", *see("log"))
        self.verb = bare_step(named.latest).verb
        # The option that stands for its command's first argument, if an amendment may change that.
        self.argument = named.lead.event.argument
        self._shares = [
            each for each in succession.candidates if each.standing and bare_step(each.latest).verb == self.verb
        ]
        self._shares.sort(key=lambda deed: deed.lead.position)

    def deeds(self, names: Sequence[str]) -> list[RecordedDeed]:
        """Every share of a group, or those of the characters named."""
        by_stream, chosen = {each.lead.stream: each for each in self._shares}, []
        for name in names:
            if not system_of(self._named.lead.stream):
                raise InputError(f'"{name[:40]}" is no option.', *self.in_full())
            listing = self._campaign.directory.find(name, self._named.lead.position)
            if listing.stream not in by_stream:
                raise InputError(
                    f"{listing.name} has no share of entry {self._named.lead.seq}. To change whom it is about, "
                    "give the whole command again with ",
                    Option("replace", self._named.lead.seq),
                    ".",
                )
            chosen.append(by_stream[listing.stream])
        return list(dict.fromkeys(chosen)) or self._shares

    def in_full(self) -> Words:
        """A closing sentence, for what is not an option."""
        again = step_again(self._campaign, self._named.latest, replace=self._named.lead.seq)
        return " To change anything else, edit the whole command: ", again

    def replacements(
        self, names: Sequence[str], choices: Choices, *, takes_several: bool, can_split: bool
    ) -> list[Replacement]:
        deeds, seq = self.deeds(names), self._named.lead.seq
        if choices and set(choices) <= set(SHARINGS):
            raise InputError(
                Option(next(iter(choices))), " says how a new amount is meant, and changes nothing alone. Give both."
            )
        if "except" in choices:
            raise InputError(
                f"An amendment takes nobody out of entry {seq}. Void their share's entry, and then amend the total "
                "if it was split. To change only some shares, give their names.",
                *see("log"),
            )
        sharing = self._sharing(deeds, choices, is_whole_group=not names) if can_split else None
        groups: dict[object, list[RecordedDeed]] = defaultdict(list)
        for deed in deeds:
            kept = repr(_without(own_step(self._campaign, deed.latest), choices))
            groups[kept if takes_several else deed].append(deed)
        if sharing == "split" and len(groups) > 1:
            raise InputError("The shares no longer have the same other amounts. Name each character to amend.")
        return [self._replacement(group, choices, sharing) for group in groups.values()]

    def _sharing(self, deeds: list[RecordedDeed], choices: Choices, is_whole_group: bool) -> str | None:
        if given := [each for each in SHARINGS if each in choices]:
            return given[0]
        if not choices or not (is_whole_group or len(deeds) > 1):
            return None
        if is_whole_group:
            said = next(filter(None, map(_sharing_of, (self._named, *deeds))), None)
        else:
            sharings = set(map(_sharing_of, deeds)) - {None}
            said = sharings.pop() if len(sharings) == 1 else None
        if said is None and len(deeds) > 1:
            raise InputError(
                f"Entry {self._named.lead.seq} does not say whether it was split. Add ",
                Option("each"),
                " if the amount is what each gains, or ",
                Option("split"),
                " if it is their total.",
            )
        return said

    def _replacement(self, group: list[RecordedDeed], choices: Choices, sharing: str | None) -> Replacement:
        campaign, lead = self._campaign, group[0].lead
        step = own_step(campaign, group[0].latest)
        if any(isinstance(each, Blank) for each in step.arguments):
            raise InputError(f"Entry {lead.seq} came from a file. Edit that, and run ", step, " again.")
        options: dict[str, Value] = dict(step.options)
        if sharing == "split":
            options = {name: _total(value, group, name) for name, value in options.items()}
        changed = {name: _changed(options, name, values) for name, values in choices.items()}
        options = dict(_without(Step(step.verb, **options), choices).options) | changed
        arguments = [*(name for deed in group for name in names_in(campaign, deed.latest)), *step.arguments]
        if self.argument:
            arguments = [
                *([*map(as_argument, choices.get(self.argument, ()))] or step.arguments[:1]),
                *step.arguments[1:],
            ]
            options.pop(self.argument, None)
        return Replacement(lead.seq, Step(step.verb, *arguments, **options | ({sharing: True} if sharing else {})))


def _sharing_of(deed: RecordedDeed) -> str | None:
    """A share that was replaced alone no longer says, but the version before it does."""
    versions = filter(None, map(parts_of, reversed(deed.versions)))
    return next((each for parts in versions for each in SHARINGS if each in bare_step(parts).options), None)


def _total(share: Value, group: list[RecordedDeed], name: str) -> Value:
    """What must be split for each to keep this share: the total as it was typed, while that still gives it."""
    if type(share) is not int:
        return share
    typed = bare_step(group[0].latest).options.get(name)
    return typed if type(typed) is int and typed // len(group) == share else share * len(group)


def _plain(name: str) -> str:
    return name.rstrip("_").lower()


def _without(step: Step, choices: Choices) -> Step:
    kept = {name: value for name, value in step.options.items() if _plain(name) not in choices}
    return Step(step.verb, *step.arguments, **kept)


def _changed(options: Mapping[str, Value], name: str, values: Sequence[str]) -> Value:
    """Of pairs such as AGI=-2, only those given change. Any other option is replaced whole."""
    old = next((value for key, value in options.items() if _plain(key) == name), None)
    if isinstance(old, Mapping):
        given = {key_of(each.rpartition("=")[0]) for each in values}
        return [*(f"{key}={value}" for key, value in old.items() if key_of(key) not in given), *values]
    return list(values) or True
