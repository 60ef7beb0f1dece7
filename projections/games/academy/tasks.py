"""What a cadet is waiting for the GM to do."""

from projections.characters.status import ACTIVE, PENDING
from projections.games.academy.advancement import must_be_under_level_cap, xp_cost
from projections.games.academy.cadet import Cadet
from projections.games.academy.deployment import arrival_command, must_be_in_training
from projections.games.game import Task
from projections.words.names import quoted
from projections.words.wording import counted


def is_at_level_cap(cadet: Cadet) -> bool:
    return any(must_be_under_level_cap(cadet.name, cadet.build.level + 1, cadet.setting))


def tasks(cadet: Cadet) -> list[Task]:
    name = quoted(cadet.name)
    if cadet.status != ACTIVE:
        return [Task("approval", "awaits approval", f"registrar approve {name}")] if cadet.status == PENDING else []
    found = []
    if cadet.xp >= xp_cost(cadet) and not is_at_level_cap(cadet):
        ready = f"ready for level {cadet.build.level + 1}"
        if any(must_be_in_training(cadet, "level up")):
            when = "after the operation" if cadet.deployment else "at a training site"
            found.append(Task("level-up-waiting", f"{ready} {when}", arrival_command(cadet)))
        else:
            found.append(Task("level-up", ready, f"registrar level-up {name}"))
    if saved := len(cadet.class_credits):
        found.append(
            Task("class-credits", f"{counted(saved, 'Class Credit')} to spend", f"registrar train {name} STAT")
        )
    if saved := cadet.unassigned_levels:
        found.append(
            Task("class-level", f"{counted(saved, 'class level')} to assign", f"registrar certify {name} CLASS")
        )
    return found
