"""Other words that a GM tries first. They work, but the help and the manual teach one word for each job."""

from collections.abc import Collection, Iterator, Sequence

# By the words that are taught. Dots stand for the arguments, and a number for one of them.
# No alias may be the name of a command.
COMMAND_ALIASES = {
    "session start": "session open, session new, session begin",
    "session end": "session close, session stop, session finish",
    "session present": "session add, session join, session seat, present, seat",
    "session absent": "session leave, session remove, absent",
    "session list": "sessions, session show, session status",
    "operation open": "operation start, operation new, operation add, operation create",
    "operation close": "operation end, operation finish, operation complete",
    "operation list": "operations",
    "operation show": "operation status",
    "operation mark ... done": "operation done",
    "operation mark ... failed": "operation fail",
    "operation": "op, mission, quest",
    "stash open": "stash add, stash new, stash create",
    "site approve": "site add, site open, site new",
    "site list": "sites",
    "catalog list": "catalog show, shop, armory, items",
    "rules show": "rules list",
    "clock pass": "clock advance, clock add",
    "effect add": "effect start, effect apply",
    "effect end": "effect remove, effect clear, effect stop, effect delete",
    "fight": "combat, battle, encounter",
    "fight start": "fight begin, fight open, fight new",
    "fight end": "fight stop, fight close, fight finish",
    "fight join": "fight add",
    "fight leave": "fight flee, fight remove",
    "fight hit": "fight attack, fight strike",
    "fight use": "fight cast",
    "fight pass": "fight next, fight skip",
    "fight delay": "fight wait, fight hold",
    "fight board": "fight status, fight show",
    "enroll": "enrol",
    "level-up": "levelup, level up, level",
    "award ... xp": "xp",
    "note ... --secret": "secret",
    "grant": "loot",
    "give": "transfer",
    "spend": "pay",
    "equip": "wear",
    "damage": "hurt",
    "use": "cast",
    "sheet": "show, inventory, inv, stats, stash show",
    "roster": "party, status, list, who",
    "journal": "notes, search, find",
    "revise 1 --name ...": "rename",
    "give 1 --split ...": "split",
    "certify": "class",
    "amend": "edit",
}

# An alias counts only for a command that has no option of that name.
OPTION_ALIASES = {
    "--quantity": "--qty, --count, -n, -q",
    "--credits": "--cr",
    "--xp": "--exp",
    "--note": "--reason, --because",
    "--on": "--date",
    "--as-of": "--on, --date, --at",
    "--at": "--to, --site",
    "--to": "--operation",
    "--except": "--but, --without",
    "--all": "--party, --everyone",
    "--everything": "--all",
    "--foe": "--foes, --enemy",
    "--mod": "--modifier",
    "--turns": "--rounds",
    "--secret": "--private, --gm, --hidden",
    "--train": "--stat",
    "--d20": "--roll",
    "--defense-total": "--defense",
    "--attack-total": "--attack",
    "--limit": "--last, -n",
    "--failed": "--fail",
}

TAUGHT = {alias: taught for taught, aliases in COMMAND_ALIASES.items() for alias in aliases.split(", ")}


def as_taught(words: Sequence[str]) -> list[str]:
    """A line with its command under the name that the help gives it."""
    line = list(words)
    for length in (2, 1, 2):
        if taught := TAUGHT.get(" ".join(line[:length])):
            options = next((at for at, word in enumerate(line) if word.startswith("--")), len(line))
            line = [*_filled_in(taught, line[length:options]), *line[options:]]
    return line


def _filled_in(taught: str, arguments: Sequence[str]) -> Iterator[str]:
    form = taught.split() + ["..."] * ("..." not in taught)
    for word in form:
        if word == "...":
            yield from arguments[sum(map(str.isdigit, form)) :]
        else:
            yield from arguments[int(word) - 1 : int(word)] if word.isdigit() else [word]


def option_meant(flag: str, flags: Collection[str]) -> str:
    """Given those that the command has."""
    if flag in flags:
        return flag
    return next((each for each in flags if flag in OPTION_ALIASES.get(each, "").split(", ")), flag)
