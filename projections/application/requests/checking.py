"""Checking a request against what its player may know."""

from collections.abc import Sequence
from copy import copy

from ledger.errors import InputError
from ledger.events import Event
from ledger.events.requests import RequestSent
from projections.application.requests import allowed
from projections.application.requests.allowed import Permits
from projections.application.requests.commands import Foreseen
from projections.application.requests.granting import carry_out, is_joining
from projections.application.requests.known import known_campaign
from projections.application.transaction import Transaction
from projections.basics.advice import Command, given_in
from projections.basics.names import by_words, match
from projections.engine.campaign import Campaign
from projections.engine.character import Character
from projections.engine.circumstances import Circumstances
from projections.engine.cursors import Cursors
from projections.engine.moments import Moment
from projections.mechanics.asking import NotAllowed
from projections.mechanics.verbs import Use
from projections.views import acquaintances
from projections.views.overview import difference
from projections.views.own_characters import characters_of, holdings_of, is_played_by
from projections.views.players import PlayersView
from projections.views.typed_texts import strings_in


class Check:
    """Tries a request when it is made, and raises only errors that the player could have foreseen.

    It stops trying at the first command that names something which the player cannot look up."""

    def __init__(
        self, true: Campaign, view: PlayersView, player: str, commands: Sequence[Command], *, reads_catalog: bool
    ) -> None:
        self._player, self._commands, self._reads_catalog = player, commands, reads_catalog
        self._permits = Permits(view.setting_history.latest)
        known = known_campaign(view, true, None if reads_catalog else characters_of(view, player))
        self._trial, self._end = Transaction(known), Moment(known.today).end
        self._streams = set(view.streams())
        self._characters: dict[str, str] = {}
        self._names: dict[str, str] = {}
        self._newcomers: list[str] = []
        self.is_whole = True
        # Whether a rule could have refused every command, as one does a purchase that is too dear.
        self.is_earned = True
        for command in commands:
            self._permits.require(command)
        for command in commands:
            self._take(command)

    def as_request(self, number: int, key: str | None) -> RequestSent:
        stored = tuple(map(self._permits.stored, self._commands))
        return RequestSent(number, self._player, stored, self._characters, self._names, key)

    def foreseen(self) -> list[Foreseen] | None:
        if not self.is_whole:
            return None
        return [
            Foreseen(before.sheet() if before.status else None, after.sheet(), difference(before, after))
            for before, after in self._trial.changes(self._trial.campaign.today)
        ]

    def _take(self, command: Command) -> None:
        people = {name: self._find(name) for name in self._permits.names_in(command, allowed.characters)}
        actor = next((people[name] for name in self._permits.names_in(command, allowed.own)), None)
        if actor and not is_played_by(actor, self._player):
            raise NotAllowed(f"{actor.name} is not {self._player}'s character.")
        if is_joining(command, self._trial.campaign):
            self._newcomers.append(given_in(command).get("name", ""))
            self.is_earned = False
        undefined = [each for each in self._permits.names_in(command, allowed.things) if not self._is_defined(each)]
        lacking = [each for each in undefined if not (actor and match(each, holdings_of(actor)))]
        self.is_whole &= self._reads_catalog or not lacking
        self.is_whole &= not any(each and each.role is acquaintances.ROLE for each in people.values())
        if not self.is_whole:
            return
        start = len(self._trial.entries)
        try:
            carry_out(self._trial, command, self._player, Circumstances(on=self._trial.campaign.today))
        except InputError:
            # The thing is on the sheet but not in the known catalog, so only the GM can judge this command.
            if lacking or not undefined:
                raise
            self.is_whole = False
            return
        events = [entry.event for entry in self._trial.entries[start:]]
        self._note_whole_names(command, [*strings_in(events)])
        if actor and self._permits.of(command).must_be_earned:
            self.is_earned &= _could_be_refused(actor, events[0])
        if actor and isinstance(command, Use):
            strangers = [each for each in people.values() if each and not is_played_by(each, self._player)]
            self.is_earned &= all(actor.fight and each.fight == actor.fight for each in strangers)

    def _find(self, name: str) -> Character | None:
        """It is None for a new character of this same request, if their joining was not tried."""
        campaign = self._trial.campaign
        if not campaign.directory.fitting(name) and (fits := by_words(name, self._newcomers)):
            self._names[name] = fits[0]
            return None
        listing = campaign.directory.find(name)
        if listing.stream in self._streams:
            self._characters[name] = listing.stream
        else:
            self._names[name] = listing.name
        return Cursors().character_at(campaign, listing.stream, self._end)

    def _is_defined(self, name: str) -> bool:
        setting = self._trial.campaign.setting_history.latest
        return any(setting.find(table, name) for game in setting.games for table in game.tables)

    def _note_whole_names(self, command: Command, recorded: list[str]) -> None:
        """Stores whole names, so that the grant cannot take a typed word for a secret thing that has that word too."""
        for name in self._permits.names_in(command, lambda permit: [*permit.things, *permit.topics]):
            if len(fits := by_words(name, recorded)) == 1 and fits[0] != name:
                self._names[name] = fits[0]


def _could_be_refused(character: Character, event: Event) -> bool:
    """Whether a character with no XP, money or belongings would be refused this."""
    penniless = copy(character)
    penniless.counters, penniless.inventory = {}, {}
    checks = character.setting.registry.rules(type(character), type(event)).checks
    return any(violation for check in checks for violation in check(penniless, event))
