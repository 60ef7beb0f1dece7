"""Changing the rules in force: a house rule, or a game that the campaign takes up."""

from typing import Any

from attrs import frozen

from ledger.errors import InputError
from ledger.events.campaign import SETTING_STREAM, CampaignFounded, GameTakenUp, RuleSet, RuleValue
from projections.basics.advice import Command, Page, unfilled
from projections.basics.house_rules import HouseRule
from projections.basics.names import pick
from projections.basics.strict import mistakes_under
from projections.engine.commands import AddGame, LoadGame
from projections.engine.deeds import Decision, Notice, deed
from projections.engine.editions import conflicts_in
from projections.engine.recall import Recalled
from projections.engine.registry import Games, Subject
from projections.engine.setting import Setting
from projections.engine.situation import Situation


def rule_called(setting: Setting, text: str) -> HouseRule[Any]:
    """Finds a house rule by its key, with or without the game's name."""
    rules = {rule.key: rule for game in setting.games for rule in game.house_rules}
    in_full = {key.partition(".")[2]: key for key in rules}
    return rules[pick(in_full.get(text, text), rules, "house rule", ("See ", Page.HOUSE_RULES, "."))]


@frozen
class SetRule(Command):
    key: str
    value: RuleValue


def set_rule(situation: Situation, command: SetRule) -> Decision:
    setting, start = situation.setting_and_start
    rule = rule_called(setting, command.key)
    with mistakes_under(rule.key):
        value = rule.checked(command.value)
    for conflict in conflicts_in(setting, {rule.key: value}):
        raise InputError(conflict)
    has_characters = bool(situation.campaign.directory.listings)
    return [deed(SETTING_STREAM, RuleSet(rule.key, value), on=situation.date_of_change if has_characters else start)]


def take_up(situation: Situation, command: AddGame) -> Decision:
    """Adds a built-in game that the campaign was founded without."""
    setting, start = situation.setting_and_start
    if (system := pick(command.game, setting.registry.games.printed, "game")) in setting.systems:
        yield Notice(f"The campaign already plays {setting.game(system).title}.")
        return
    yield deed(SETTING_STREAM, GameTakenUp(system, setting.registry.games.printed_rulebook(system)), on=start)


def _founded(event: CampaignFounded) -> str:
    return f"founded {event.name}, on the {event.calendar} calendar"


def _command(event: RuleSet | GameTakenUp, deed: Recalled) -> Command:
    if isinstance(event, RuleSet):
        return SetRule(event.key, event.value)
    return AddGame(event.system) if event.system in deed.registry.games.printed else LoadGame(unfilled("FILE"))


def subject(games: Games) -> Subject:
    """A function, because its sentences need the list of games, which only the assembly has."""

    def rule_set(event: RuleSet) -> str:
        rule = next(rule for rule in games.build(event.key.partition(".")[0]).house_rules if rule.key == event.key)
        return f"set the house rule for {rule.title} to {rule.in_words(event.value)}"

    def taken_up(event: GameTakenUp) -> str:
        game = games.build(event.system, event.rulebook)
        return f"{'took up' if game.is_printed else 'loaded'} the game {game.title}"

    return Subject(
        events=[CampaignFounded, RuleSet, GameTakenUp],
        handlers=[set_rule, take_up],
        sentences=[_founded, rule_set, taken_up],
        commands=[_command],
    )
