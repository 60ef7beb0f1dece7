"""What a cadet is waiting for the GM to do."""

from projections.basics.advice import unfilled
from projections.basics.wording import counted
from projections.engine.character import Status
from projections.engine.game import Task
from projections.games.academy.advancement import must_be_under_level_cap, xp_cost
from projections.games.academy.cadet import Cadet
from projections.games.academy.commands import Certify, Train
from projections.games.academy.deployment import arrival, must_be_in_training
from projections.games.academy.vocabulary import XP
from projections.mechanics.pools import down_tasks
from projections.mechanics.status import Approve
from projections.mechanics.verbs import LevelUp


def is_at_level_cap(cadet: Cadet) -> bool:
    return any(must_be_under_level_cap(cadet.name, cadet.build.level + 1, cadet.setting))


def tasks(cadet: Cadet) -> list[Task]:
    name = cadet.name
    if cadet.status is not Status.ACTIVE:
        return [Task("approval", "awaits approval", Approve([name]))] if cadet.status is Status.PENDING else []
    found = down_tasks(cadet)
    if cadet.total(XP) >= xp_cost(cadet) and not is_at_level_cap(cadet):
        ready = f"ready for level {cadet.build.level + 1}"
        if any(must_be_in_training(cadet, "level up")):
            when = "after the operation" if cadet.deployment else "at a training site"
            found.append(Task("level-up-waiting", f"{ready} {when}", arrival(cadet)))
        else:
            found.append(Task("level-up", ready, LevelUp(name)))
    if saved := len(cadet.class_credits):
        found.append(
            Task("class-credits", f"{counted(saved, 'Class Credit')} to spend", Train(name, [unfilled("STAT")]))
        )
    if saved := cadet.unassigned_levels:
        found.append(
            Task("class-level", f"{counted(saved, 'class level')} to assign", Certify(name, unfilled("CLASS")))
        )
    return found
