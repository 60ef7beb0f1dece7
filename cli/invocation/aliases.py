"""Other words that a GM tries first. They work, but the help and the manual teach one word for each job."""

import re
from collections.abc import Collection, Iterator, Sequence

from cli.invocation.menu import COMMANDS, GROUPS

# Each key is the line that its aliases stand for. In it, 1 is the first argument typed and ... is the rest of them.
# No alias may be the name of a command.
COMMAND_ALIASES = {
    "session start": "session open, session new, session begin, session create, start session, new session",
    "session end": "session close, session stop, session finish, end session",
    "session present": "session add, session join, session seat, present, seat",
    "session absent": "session leave, session remove, absent",
    "session list": "sessions, session show, session status",
    "operation open": "operation start, operation new, operation add, operation create",
    "operation close": "operation end, operation finish, operation complete",
    "operation list": "operations, quests, missions",
    "operation show": "operation status",
    "operation mark ... done": "operation done, objective done, objective complete",
    "operation mark ... failed": "operation fail, objective fail, objective failed",
    "operation mark": "objective mark, objective",
    "operation": "op, mission, quest",
    "stash open": "stash add, stash new, stash create",
    "site approve": "site add, site open, site new",
    "site list": "sites",
    "catalog list": "catalog show, shop, armory, items",
    "rules show": "rules list",
    "clock": "time, date",
    "clock pass": "clock advance, clock add, clock forward",
    "effect": "condition",
    "effect list": "effects, conditions, effect show",
    "effect add": "effect start, effect apply",
    "effect end": "effect remove, effect clear, effect stop, effect delete, effect rm, cure",
    "fight": "combat, battle, encounter",
    "fight start": "fight begin, fight open, fight new, start fight, start combat",
    "fight end": "fight stop, fight close, fight finish, end fight, end combat",
    "fight join": "fight add",
    "fight join --foe ...": "foe add, monster add, enemy add, spawn",
    "fight leave": "fight flee, fight remove",
    "fight leave ... --note Surrendered": "fight surrender, fight yield, surrender",
    "fight hit": "fight attack, fight strike",
    "fight use": "fight cast",
    "fight pass": "fight next, fight skip, end turn",
    "fight delay": "fight wait, fight hold",
    "fight board": "fight status, fight show, fight list, fight order, initiative, foes",
    "enroll": "enrol",
    "character add": "character new, character create",
    "revise": "set, update, character edit",
    "level-up": "levelup, level up, level",
    "award ... xp": "xp",
    "note ... --secret": "secret",
    "award": "reward",
    "grant": "loot, item add",
    "drop": "lose, discard, remove, item remove",
    "buy": "purchase",
    "give": "transfer, trade",
    "equip": "wear, wield",
    "damage": "hurt, dmg",
    "rest short": "short rest",
    "rest long": "long rest",
    "retire ... --dead": "kill",
    "arrive": "travel",
    "approve": "revive",
    "use": "cast, drink, eat",
    "roll": "r, save",
    "sheet": "show, inventory, inv, stats, balance, stash show, character show",
    "roster": "party, status, list, ls, who, characters, character list, stash list",
    "journal": "notes, search, find",
    "note": "journal add",
    "explain": "why, blame",
    "recap": "summary, session recap",
    "void": "revert, delete, rm",
    "revise 1 --name ...": "rename",
    "give 1 --split ...": "split",
    "certify": "class",
    "amend": "edit, fix, correct",
}

# An alias counts only for a command that has no option of that name.
OPTION_ALIASES = {
    "--quantity": "--qty, --count, -n, -q",
    "--credits": "--cr",
    "--xp": "--exp",
    "--note": "--reason, --because, --for, --message, -m",
    "--on": "--date",
    "--as-of": "--on, --date, --at",
    "--at": "--to, --site",
    "--to": "--operation",
    "--except": "--but, --without",
    "--all": "--party, --everyone",
    "--everything": "--all",
    "--foe": "--enemy, --monster",
    "--mod": "--modifier",
    "--turns": "--rounds",
    "--secret": "--private, --gm, --hidden",
    "--train": "--stat",
    "--d20": "--roll",
    "--species": "--race",
    "--dc": "--vs, --difficulty",
    "--each-turn": "--per-turn",
    "--defense-total": "--defense",
    "--attack-total": "--attack",
    "--limit": "--last, -n",
    "--failed": "--fail",
}

# A group may be typed without its usual verb, if the rest of the line fits this pattern.
USUAL_VERBS = {
    "effect add": r"[^-].*",
    "clock pass": r"\+?[0-9]+ ?(d|w|days?|weeks?)?( --.*)?",
    "fight start": r"[A-Z0-9].*|(.* )?--(foes?|enemy|against)\b.*",
    "operation show": r"[A-Z].*",
    "catalog load": r"\S+\.toml( .*)?",
}

# These need no "fight" before them, but it does no harm.
ALSO_IN_A_FIGHT = ("damage", "heal", "effect", "kill", "roll", "undo")
TURNS = ("fight hit", "fight use", "fight assist")

TAUGHT = {alias: taught for taught, aliases in COMMAND_ALIASES.items() for alias in aliases.split(", ")}


def as_taught(words: Sequence[str]) -> list[str]:
    """A line with its command under the name that the help gives it. A chat's ! or / before it is dropped."""
    line = [*(word.lower().lstrip("!/") or word for word in words[:1]), *words[1:]]
    for length in (2, 1, 2):
        if taught := TAUGHT.get(" ".join(line[:length]).lower()):
            options = next((at for at, word in enumerate(line) if word.startswith("--")), len(line))
            line = [*_filled_in(taught, line[length:options]), *line[options:]]
    return _with_its_verb(*line) if line[1:] and line[0] in GROUPS else line


def _with_its_verb(group: str, *rest: str) -> list[str]:
    if rest == ("help",):
        return [group, "--help"]
    if f"{group} {rest[0].lower()}" in COMMANDS:
        return [group, rest[0].lower(), *rest[1:]]
    if group == "fight" and rest[0] in ALSO_IN_A_FIGHT:
        return as_taught(rest)
    if group == "fight" and rest[1:] and TAUGHT.get(turn := f"fight {rest[1]}", turn) in TURNS:
        # As in: fight Ann hit Goblin
        return [*as_taught([group, *rest[1:]]), "--by", rest[0]]
    if group == "stash" and rest[0][:1].isupper():
        return ["sheet", *rest]
    usual = (
        name for name, form in USUAL_VERBS.items() if name.startswith(group) and re.fullmatch(form, " ".join(rest))
    )
    return [*next(usual, group).split(), *rest]


def _filled_in(taught: str, arguments: Sequence[str]) -> Iterator[str]:
    form = taught.split() + ["..."] * ("..." not in taught)
    for word in form:
        if word == "...":
            taken = sum(map(str.isdigit, form))
            # As in: rename Ann to Anne
            yield from arguments[taken + (taken > 0 and arguments[taken : taken + 1] == ["to"]) :]
        else:
            yield from arguments[int(word) - 1 : int(word)] if word.isdigit() else [word]


def option_meant(flag: str, flags: Collection[str]) -> str:
    """The one of a command's `flags` that was meant, or else the flag as typed."""
    for form in (flag, flag.removesuffix("s")):
        if form in flags:
            return form
        if meant := [each for each in flags if form in OPTION_ALIASES.get(each, "").split(", ")]:
            return meant[0]
    return flag
