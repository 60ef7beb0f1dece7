"""Verbs that each game has in its own way. A verb takes every game's options, and the character decides."""

import inspect
from collections.abc import Callable
from contextlib import ExitStack
from importlib import import_module
from typing import Annotated, Any, cast

from typer.models import OptionInfo

from cli.games import EXTENSIONS, Extension
from cli.invocation.option_groups import From, call, flattened, keyword, taking
from cli.invocation.options import Character
from cli.invocation.recording import Recording
from cli.invocation.workspace import Workspace
from ledger.advice import see
from ledger.errors import InputError
from projections.basics.wording import one
from projections.engine.draft import Draft
from projections.engine.game import WrongGame
from projections.games import system_of
from projections.story import is_stash, only_a_stash

InOwnGame = Callable[[Draft, str], None]


def _in_each_game(verb: str) -> Callable[..., InOwnGame]:
    """Each game's function takes the draft, the character, and then options of its own."""
    functions = {
        engine: _function(extension, verb) for engine, extension in EXTENSIONS.items() if verb in extension.verbs
    }
    own = {engine: _beyond_the_character(function) for engine, function in functions.items()}
    options = {engine: {each.name: each for each in flattened(gather)} for engine, gather in own.items()}
    every_option: dict[str, inspect.Parameter] = {}
    for name, parameter in (pair for each in options.values() for pair in each.items()):
        every_option.setdefault(name, parameter)

    def chosen(workspace: Workspace, **given: Any) -> InOwnGame:
        def perform(draft: Draft, name: str) -> None:
            listing = draft.find(name)
            game = draft.setting.game(system_of(listing.stream) or "")
            role = game.role_of(listing.stream)
            if is_stash(listing.stream):
                raise only_a_stash(listing.name)
            if game.engine not in functions or role is not game.member:
                raise WrongGame(listing.name, role, game, f"the command {verb} is not for them")
            for key, parameter in every_option.items():
                if key not in options[game.engine] and given[key] not in (parameter.default, None, [], ()):
                    described = parameter.annotation.__metadata__[0]
                    flag = described.default if isinstance(described, OptionInfo) else described.metavar.strip("[].")
                    raise InputError(
                        f"{flag} does not apply to {listing.name}, {one(role.noun)}.", *see(verb, help=True)
                    )
            functions[game.engine](draft, name, **call(own[game.engine], given, workspace, ExitStack()))

        return perform

    return taking(chosen, [keyword("workspace", Workspace), *every_option.values()])


def _function(extension: Extension, verb: str) -> Callable[..., None]:
    module, _, name = extension.verbs[verb].partition(".")
    return cast(Callable[..., None], getattr(import_module(f"{extension.package}.{module}"), name))


def _beyond_the_character(function: Callable[..., None]) -> Callable[..., dict[str, Any]]:
    return taking(lambda **arguments: arguments, list(inspect.signature(function).parameters.values())[2:])


def level_up(
    draft: Recording, character: Character, verb: Annotated[InOwnGame, From(_in_each_game("level-up"))]
) -> None:
    """Gain one level, with the choices that the character's game has.

    registrar level-up Mira --train AGI --train DEX --class Scout
    registrar level-up Garrick --hp-roll 4 --tech "Quick Draw"
    """
    verb(draft, character)


def revise(draft: Recording, character: Character, verb: Annotated[InOwnGame, From(_in_each_game("revise"))]) -> None:
    """Change what was written when the character joined.

    registrar revise Mira --name "Mira Voss-Hale" --traits "Hare ears"
    """
    verb(draft, character)


def learn(draft: Recording, character: Character, verb: Annotated[InOwnGame, From(_in_each_game("learn"))]) -> None:
    """Learn an ability, a tech or a power, paying what it costs.

    registrar learn Tobin "Sword Drill"
    """
    verb(draft, character)


def use(draft: Recording, character: Character, verb: Annotated[InOwnGame, From(_in_each_game("use"))]) -> None:
    """Use an ability, a tech, a power or an item, paying what it costs.

    registrar use Zoë Mend
    registrar use Zoë Mend Mira --roll 5
    """
    verb(draft, character)
