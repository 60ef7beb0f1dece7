"""What a cadet is waiting for the GM to do."""

from projections.basics.advice import unfilled
from projections.basics.wording import counted
from projections.engine.character import Status
from projections.engine.game import Task
from projections.games.academy.cadet import Cadet
from projections.games.academy.commands import Certify
from projections.mechanics.levels import level_tasks, training_tasks
from projections.mechanics.pools import standing_tasks


def tasks(cadet: Cadet) -> list[Task]:
    found = standing_tasks(cadet)
    if cadet.status is Status.ACTIVE:
        found += level_tasks(cadet) + training_tasks(cadet, "class-credits", len(cadet.class_credits), "Class Credit")
        if saved := cadet.unassigned_levels:
            brief = f"{counted(saved, 'class level')} to assign"
            found.append(Task("class-level", brief, Certify(cadet.name, unfilled("CLASS")), is_unspent=True))
    return found
