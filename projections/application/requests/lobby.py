"""All that invited players may know, at one entry of the log. It lasts, and any thread may read it."""

from collections.abc import Callable, Iterator
from functools import cache, cached_property, lru_cache, partial

from attrs import field, frozen

from projections.application.requests.allowed import Permits
from projections.application.requests.invitations import hash_of, invitations
from projections.basics import limits
from projections.basics.advice import Command
from projections.engine.campaign import Campaign
from projections.engine.character import Character
from projections.views.armory import Armory, armory
from projections.views.forms import Catalog, catalog_of
from projections.views.own_characters import characters_of, due_to_act
from projections.views.players import PlayersView
from projections.views.requests import Request, Standing, requests_of, turns_held_up
from projections.views.warm import Warmth, WarmView, changes_seen, warmed


@frozen
class Player:
    name: str = field(converter=limits.checked_name)
    # Whether the GM lets players look up what they do not have.
    reads_catalog: bool = False


class Lobby:
    def __init__(self, campaign: Campaign, earlier: "Lobby | None") -> None:
        self._warmth: Warmth = warmed(campaign, earlier._warmth if earlier else None)
        self._today = campaign.today
        self._requests = list(requests_of(campaign).values())
        self.view = self._warmth.view
        self.invitations = {each.token_hash: each.player for each in invitations(campaign).values()}
        latest = campaign.setting_history.latest
        self._catalog = cache(partial(catalog_of, self.view.setting_history.latest, latest))
        self._armory = cache(partial(armory, self.view, latest))
        # Every open stream asks the same question.
        self._changes_since = lru_cache(maxsize=1)(partial(changes_seen, new=self.view))

    def is_of(self, campaign: Campaign) -> bool:
        log = self._warmth.log
        return (campaign.log.head, campaign.today) == (log.head, self._today) and campaign.log.continues(log)

    def admit(self, token: str, *, reads_catalog: bool) -> "Outlook | None":
        name = self.invitations.get(hash_of(token))
        return self.outlook(Player(name, reads_catalog)) if name else None

    def outlook(self, player: Player) -> "Outlook":
        requests = [each for each in self._requests if each.is_from(player.name)]
        return Outlook(
            player=player,
            view=self.view,
            catalog=self._catalog(is_open=player.reads_catalog),
            requests=requests,
            armory=self._armory if player.reads_catalog else lambda: None,
            changes_in_view=self._changes_since,
        )


@frozen(slots=False, eq=False, kw_only=True)
class Outlook:
    """What one player may know."""

    player: Player
    view: WarmView
    catalog: Catalog
    requests: list[Request]
    armory: Callable[[], Armory | None]
    _changes_in_view: Callable[[PlayersView], list[str]]

    @cached_property
    def permits(self) -> Permits:
        return Permits(self.view.setting_history.latest)

    @cached_property
    def characters(self) -> list[Character]:
        return characters_of(self.view, self.player.name)

    @property
    def due_to_act(self) -> list[Character]:
        return due_to_act(self.view, self.player.name)

    @property
    def turns_held_up(self) -> dict[str, int]:
        return turns_held_up(self.requests)

    @property
    def fights(self) -> list[str]:
        """The open fights. Those that the player is in come first, and then the newest."""
        own = {each.fight for each in self.characters}
        return sorted(self.view.boards, key=own.__contains__)[::-1]

    def requests_with_commands(self, most: int | None = None) -> Iterator[tuple[Request, list[Command]]]:
        """The player's requests. Those that wait come first, and then the newest."""
        in_order = sorted(self.requests, key=lambda each: (each.status is not Standing.WAITING, -each.number))
        return ((each, self.permits.recalled(each.sent.commands)) for each in in_order[:most])

    def waiting_for(self, character: Character) -> list[tuple[int, list[Command]]]:
        """The player's waiting requests that name this character, oldest first. Turns are left out."""
        return [
            (each.number, self.permits.recalled(each.sent.commands))
            for each in self.requests
            if not (each.answer or each.actor) and character.stream in each.sent.characters.values()
        ]

    def changes_since(self, earlier: "Outlook") -> list[str]:
        in_view = [] if earlier.view is self.view else self._changes_in_view(earlier.view)
        is_restocked = self.catalog.is_open and earlier.catalog.shown != self.catalog.shown
        return [*in_view, *["catalog"] * is_restocked, *["requests"] * (earlier.requests != self.requests)]
