"""Every command, grouped by what a GM is doing. A command's module is imported only when it is needed."""

from collections.abc import Mapping
from importlib import import_module
from typing import Any, NamedTuple

from cli import fights, story
from cli.games import EXTENSIONS
from cli.invocation.extension import Spellings
from projections.application.checks.known import Check
from projections.application.notes.lines import RunNotes
from projections.application.requests.commands import AddRequest, DeclineRequest, GrantRequests, Invite
from projections.application.tables.table import ImportTable
from projections.basics.advice import Page
from projections.engine.circumstances import Circumstances
from projections.engine.commands import (
    AddGame,
    Amend,
    Found,
    LoadCatalog,
    Redate,
    ResumeSession,
    StartSession,
    Undo,
    Void,
)
from projections.mechanics.counters import Award, Spend
from projections.mechanics.effects import AddEffect, EndEffect
from projections.mechanics.equipment import Equip, Unequip
from projections.mechanics.gifts import Give
from projections.mechanics.party import Who
from projections.mechanics.places import Arrive, Deploy, Return
from projections.mechanics.pools import Damage, Heal, Recover
from projections.mechanics.rule_changes import SetRule
from projections.mechanics.secrecy import Hide, Reveal
from projections.mechanics.sites import ApproveSite, CloseSite
from projections.mechanics.status import Approve, Reject, Retire
from projections.mechanics.trade import Buy, Drop, Grant, Sell
from projections.mechanics.verbs import Learn, LevelUp, Revise, Train, Use
from projections.story.attendance import MarkAbsent, MarkPresent
from projections.story.noting import RevealNote
from projections.story.session_changes import EndSession

EVERY_EXTENSION = (fights.EXTENSION, story.EXTENSION, *EXTENSIONS.values())

# By section of the help, then by module of cli.commands. Extensions bring their own.
SECTIONS: Mapping[str, Mapping[str, Spellings]] = {
    "Start a campaign": {
        "founding": {"init": Found, "demo": None},
        "rules": {"rules show": Page.HOUSE_RULES, "rules set": SetRule},
        "games": {"game list": None, "game add": AddGame},
        "catalog": {
            "catalog load": LoadCatalog,
            "catalog list": Page.CATALOG,
            "catalog template": None,
            "catalog export": None,
        },
        "sites": {"site approve": ApproveSite, "site close": CloseSite, "site list": Page.SITES},
    },
    "Run an evening": {
        "sessions": {
            "session start": StartSession,
            "session end": EndSession,
            "session resume": ResumeSession,
            "session absent": MarkAbsent,
            "session present": MarkPresent,
            "session list": Page.SESSIONS,
        },
        "shell": {"shell": None},
    },
    "Keep the story": {},
    "Bring characters in": {
        "standing": {"approve": Approve, "reject": Reject, "retire": Retire},
        "verbs": {"revise": Revise},
    },
    "Play a career": {
        "places": {"deploy": Deploy, "arrive": Arrive, "return": Return},
        "counters": {"award": Award, "spend": Spend},
        "verbs": {"level-up": LevelUp, "train": Train, "learn": Learn},
        "choices": {"options": None},
    },
    "Trade and equip": {
        "armory": {
            "buy": Buy,
            "sell": Sell,
            "grant": Grant,
            "drop": Drop,
            "give": Give,
            "equip": Equip,
            "unequip": Unequip,
        }
    },
    "Fight": {
        "pools": {"damage": Damage, "heal": Heal, "recover": Recover},
        "verbs": {"use": Use},
        "effects": {"effect add": AddEffect, "effect end": EndEffect, "effect list": None},
    },
    "Look things up": {
        "sheets": {"sheet": Page.SHEET, "roster": Page.ROSTER, "replay": None, "todo": None},
        "audit": {"history": None, "log": Page.LOG, "explain": None, "diff": None},
    },
    "Fix a mistake": {
        "corrections": {"undo": Undo, "void": Void, "redate": Redate},
        "amending": {"amend": Amend},
        "checking": {"check": Check},
    },
    "Bring files in": {"notes": {"run": RunNotes}, "tables": {"import": ImportTable}},
    "Share with players": {
        "recaps": {"recap": None},
        "sharing": {"publish": None},
        "secrets": {"reveal": (Reveal, RevealNote), "hide": Hide},
    },
    "Let players take part": {
        "serving": {"invite": Invite, "serve": None},
        "requests": {
            "request list": Page.REQUESTS,
            "request grant": GrantRequests,
            "request decline": DeclineRequest,
            "request add": AddRequest,
        },
    },
    "Keep it safe": {"verifying": {"verify": None}, "upkeep": {"backup": None, "export": None, "restore": None}},
}

GROUPS = {
    "rules": "Show or change the house rules.",
    "catalog": "Load and list gear, abilities, classes and techs.",
    "site": "Approve, close and list training sites.",
    "session": "Start, end and list game sessions.",
    "effect": "Add, end or list conditions, blessings, titles and skills.",
    "request": "List and answer what players ask for.",
    "game": "List the campaign's games, or take another up.",
} | {group: about for extension in EVERY_EXTENSION for group, about in extension.groups.items()}


class Listed(NamedTuple):
    section: str
    module: str
    stands_for: tuple[object, ...]


COMMANDS = {
    name: Listed(section, f"{package}.{module}", meaning if isinstance(meaning, tuple) else (meaning,))
    for section in SECTIONS
    for package, sections in [*((each.package, each.sections) for each in EVERY_EXTENSION), ("cli.commands", SECTIONS)]
    for module, spellings in sections.get(section, {}).items()
    for name, meaning in spellings.items()
}
# The words for each command's class, and for each page.
VERB_OF = {meaning: name for name, listed in COMMANDS.items() for meaning in listed.stands_for}
# The values that many commands share, with the module and the function that give each its options.
SHARED = {Who: ("cli.invocation.party", "of_any_game"), Circumstances: ("cli.invocation.circumstances", "in_full")}


def function_of(name: str) -> Any:
    return _load(COMMANDS[name].module, name.replace(" ", "_").replace("-", "_"))


def form_of(cls: type) -> Any:
    """The function whose parameters are the fields of a command, or of a value that commands share."""
    return _load(*SHARED[cls]) if cls in SHARED else function_of(VERB_OF[cls])


def part_of(ruleset: str, module: str, function: str) -> Any:
    """A function of one of a game's `parts`, if it has that."""
    extension = EXTENSIONS[ruleset]
    return _load(f"{extension.package}.{module}", function) if module in extension.parts else None


def _load(module: str, name: str) -> Any:
    """A name that Python keeps for itself has an underscore after it."""
    members = vars(import_module(module))
    return members.get(f"{name}_") or members.get(name)
