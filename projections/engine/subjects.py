"""Where each event's rules and words are. They load when such an event first turns up, and no sooner."""

from importlib import import_module

from ledger.events import Event
from projections.games import PACKAGES

# By the module that defines the events. A game's are loaded by its `game` module.
SUBJECTS = {
    "ledger.events.campaign": "projections.mechanics.campaign_words",
    "ledger.events.files": "projections.mechanics.campaign_words",
    "ledger.events.tables": "projections.mechanics.campaign_words",
    "ledger.events.character": "projections.mechanics.every_game",
    "ledger.events.holdings": "projections.mechanics.every_game",
    "ledger.events.checks": "projections.application.checks.subjects",
    "ledger.events.story": "projections.story.subjects",
    "ledger.events.fights": "projections.fights.subjects",
}


def load_subject_of(cls: type[Event]) -> None:
    for module in (each.__module__ for each in cls.__mro__):
        package = next((package for package in PACKAGES.values() if module.startswith(f"{package}.")), None)
        if subject := SUBJECTS.get(module, package and f"{package}.game"):
            import_module(subject)
