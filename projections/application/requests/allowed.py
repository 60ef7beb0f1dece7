"""The commands and fields that a player may give. All else is refused."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any

from attrs import evolve
from cattrs import Converter

from ledger.codec import CONVERTER
from ledger.events import Document
from projections.basics.advice import Command, Input, Named, given_in
from projections.engine.setting import Setting
from projections.fights.commands import Assist, Hit, PassTurn, RestInFight, UseInFight
from projections.mechanics.asking import Asking, NotAllowed, Permit, for_the_gm, only_descriptions
from projections.mechanics.equipment import Equip, Unequip
from projections.mechanics.gifts import Give
from projections.mechanics.trade import Buy, Drop, Sell
from projections.mechanics.verbs import Choices, Learn, LevelChoices, LevelUp, Revise, Train, Use, inputs_given
from projections.story.noting import WriteNote

IN_EVERY_GAME = [
    Permit(Buy, "buy", "character", things=["item"], plain=["quantity", "equip"], must_be_earned=True),
    Permit(Sell, "sell", "character", things=["item"], plain=["quantity"]),
    Permit(Give, "give", "giver", others=["receiver"], things=["item"], plain=["quantity", "amounts"]),
    Permit(Drop, "drop", "character", things=["item"], plain=["quantity"]),
    Permit(Equip, "equip", "character", things=["item"]),
    Permit(Unequip, "unequip", "character", things=["item"]),
    Permit(Learn, "learn", "character", things=["thing"], plain=["game"], must_be_earned=True),
    Permit(LevelUp, "level-up", "character", plain=["game", "choices"], must_be_earned=True),
    Permit(LevelChoices, "level-choices", things=["class_name"], plain=["stats", "roll"]),
    Permit(Train, "train", "character", plain=["game", "stats"]),
    Permit(Use, "use", "character", others=["targets"], things=["thing"], plain=["game", "roll", "d20s"]),
    Permit(Revise, "describe", "character", plain=["game", "profile", "choices"], check=only_descriptions),
    Permit(WriteNote, "note", plain=["text"], topics=["about"]),
    Permit(Hit, "hit", others=["target"], things=["weapon"], plain=["dice", "d20", "choices"]),
    Permit(UseInFight, "use-in-fight", others=["targets"], things=["thing"], plain=["roll", "d20s"]),
    Permit(RestInFight, "rest", plain=["d4"]),
    Permit(Assist, "assist", others=["ally"]),
    Permit(PassTurn, "pass"),
]
TAG = "is"


def not_for_players(what: type[Command] | str) -> NotAllowed:
    return NotAllowed("A player cannot ask for ", what if isinstance(what, str) else Named(what), ".")


class Permits:
    """What players may ask for in one campaign's games."""

    def __init__(self, setting: Setting) -> None:
        self._setting = setting
        of_games = (permit for game in setting.games if (part := game.part(Asking)) for permit in part.permits)
        self._by_class = {each.of: each for each in (*IN_EVERY_GAME, *of_games)}
        self._by_name = {each.name: each for each in self._by_class.values()}

    def __contains__(self, cls: object) -> bool:
        return cls in self._by_class

    def of(self, value: object) -> Permit:
        return self._by_class[type(value)]

    def require(self, command: Command) -> None:
        if type(command) not in self:
            raise not_for_players(type(command))
        for part in (command, *_choices_in(command)):
            allowed = self.of(part).fields if type(part) in self else ()
            for name in given_in(part) if type(part) in self else inputs_given(part):
                if name not in allowed:
                    raise for_the_gm(Input(type(command), name))
        self.of(command).check(command, self._setting)

    def names_in(self, command: Command, fields: Callable[[Permit], Iterable[str | None]]) -> Iterator[str]:
        for part in (command, *_choices_in(command)):
            for given in (getattr(part, name) for name in fields(self.of(part)) if name):
                yield from filter(None, [given] if isinstance(given, str) else given or ())

    def renamed(self, value: Any, fields: Callable[[Permit], Iterable[str | None]], names: Mapping[str, str]) -> Any:
        def meant(given: str | Sequence[str] | None) -> object:
            return given and (names.get(given, given) if isinstance(given, str) else [*map(meant, given)])

        changes = {name: meant(getattr(value, name)) for name in fields(self.of(value)) if name}
        if choices := _choices_in(value):
            changes["choices"] = [self.renamed(each, fields, names) for each in choices]
        return evolve(value, **changes)

    def stored(self, value: Any) -> Document:
        """A choice that says nothing is left out, since it may be of a kind that no player can ask for."""
        said = evolve(value, choices=_choices_in(value)) if hasattr(value, "choices") else value
        return {TAG: self.of(value).name, **self._converter.unstructure(said)}

    def recalled(self, stored: Sequence[Document]) -> list[Command]:
        """The commands of a stored request. It is empty if any is of a game that the campaign no longer plays."""
        parts = (part for each in stored for part in (each, *each.get("choices", ())))
        return [*map(self._recalled, stored)] if all(each[TAG] in self._by_name for each in parts) else []

    def _recalled(self, stored: Document, _: object = None) -> Any:
        return self._converter.structure(stored, self._by_name[stored[TAG]].of)

    @cached_property
    def _converter(self) -> Converter:
        converter = CONVERTER.copy()
        converter.register_unstructure_hook_func(lambda cls: cls is Choices, self.stored)
        converter.register_structure_hook_func(lambda cls: cls is Choices, self._recalled)
        return converter


def _choices_in(value: object) -> list[Choices]:
    return [each for each in getattr(value, "choices", ()) if given_in(each)]


def own(permit: Permit) -> list[str | None]:
    return [permit.own]


def characters(permit: Permit) -> list[str | None]:
    return [permit.own, *permit.others]


def things(permit: Permit) -> Sequence[str]:
    return permit.things


def named(permit: Permit) -> list[str | None]:
    return [*characters(permit), *permit.things, *permit.topics]
