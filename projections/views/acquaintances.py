"""Somebody whom players know without a sheet: a name and descriptions. Only the players' view has such a character."""

from collections.abc import Mapping

from attrs import frozen

from projections.basics.fields import NAME
from projections.basics.layout import Layout, Prose
from projections.engine.character import Character
from projections.engine.game import Role

# The label of each description, by its key in a profile.
DESCRIPTIONS = {"traits": "Traits", "background": "Background", "bio": "Biography"}


@frozen(kw_only=True)
class AcquaintanceSheet:
    name: str
    system: str
    npc: bool = True
    without_sheet: bool = True
    traits: str | None = None
    background: str | None = None
    bio: str | None = None

    status, dead, level = "active", False, 0
    description = "NPC"
    brief = tally = whereabouts = ""

    def layout(self) -> Layout:
        rows = [Prose(label, getattr(self, key)) for key, label in DESCRIPTIONS.items()]
        return Layout(name=self.name, description=self.description, rows=rows)


def descriptions_of(character: Character) -> Mapping[str, str]:
    return {key: text for key, text in character.profile.items() if key in DESCRIPTIONS}


def _sheet(character: Character) -> AcquaintanceSheet:
    profile = character.profile.get
    return AcquaintanceSheet(
        name=character.name,
        system=character.system,
        traits=profile("traits"),
        background=profile("background"),
        bio=profile("bio"),
    )


ROLE = Role(noun="NPC", blank=Character, sheet=_sheet, fields=lambda character: {NAME: character.name})
