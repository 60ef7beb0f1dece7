"""What is typed. Commands that end in `;` set the scene, and are not timed.

`{hero}` has the longest past, `{early}` is an award near its start, and `{n}` counts the lines of a notes file. A scene
of `undo` takes back the end of the last fight.
"""

from cli.invocation.menu import COMMANDS
from tests.bench.sweep.shapes import DELVER
from tests.every_option.lines import ASKED, LINES
from tests.every_option.trials import trials_in
from tests.gm import EVEN, PLAIN

HUNT = "fight start --foe 'Ash Hound' --with Ada Ben Cy; fight pass"

# In place of the first line in tests/every_option, where that has none, or would touch too little of a long past.
OWN = {
    **{name: [name] for name in ("demo", "shell", "brief", "todo", "rules show", "clock show")},
    **{name: [name] for name in ("catalog template", "catalog export", "calendar template")},
    **{f"{group} list": [f"{group} list"] for group in ("game", "catalog", "site", "session", "operation", "effect")},
    "rules set": ["rules set xp_per_level 700", "rules set academy.save_bonus best --on 2000-01-04"],
    "session present": ["session absent Ben --session 3; session present Ben --session 3"],
    "note": ["note Rain --about {hero}"],
    "journal": ["journal", "journal --search cafe", "journal --players"],
    "operation open": ["operation open Ferry{n}"],
    "stash open": ["stash open Chest{n}"],
    "site approve": ["site approve Annex{n}"],
    "enroll": [f"enroll Dot{{n}} --squad sage {EVEN}"],
    "fighter add": [f"fighter add Ivo{{n}} {PLAIN}"],
    "character add": [f"character add Quill{{n}} {DELVER}"],
    "revise": ["revise {hero} --name Zed{n}", "revise {hero} --player Jo{n}"],
    "award": ["award {hero} --xp 1", "award --all --xp 1", "award {hero} --xp 1 --on 2000-01-11"],
    "options": ["options {hero}"],
    "grant": ["grant {hero} Pebble{n} --unlisted"],
    "effect add": ["effect add {hero} Dazed{n} --days 2"],
    "fight start": ["fight start --foe 'Ash Hound'", "fight start --foe Rat --value HP=3 --with {hero}"],
    "fight join": ["undo; fight join --foe golem"],
    "fight leave": ["undo; fight leave {hero}"],
    "fight end": ["undo; fight end"],
    "fight hit": ["undo; fight hit golem1 --d20 12 --by {hero}"],
    "fight pass": ["undo; fight pass"],
    "fight delay": ["undo; fight delay"],
    "fight board": ["undo; fight board", "undo; fight board --players"],
    "fight use": [f"{HUNT}; fight use Mend --by Ada"],
    "fight rest": [f"{HUNT}; fight rest --by Cy"],
    "fight assist": [f"{HUNT}; fight assist Ben --by Cy"],
    "sheet": ["sheet {hero}", "sheet {hero} --players"],
    "roster": ["roster", "roster --players"],
    "history": ["history {hero}", "history {hero} --players"],
    "explain": ["explain {hero} xp", "explain {hero} HP"],
    "log": ["log", "log --search cafe"],
    "diff": ["diff 2000-01-11 2026-01-10"],
    "void": ["void {early}"],
    "redate": ["redate {early} --on 2000-01-12"],
    "amend": ["amend {early} --xp 1{n}"],
    "check": ["check {hero} xp={n} --adjust"],
    "recap": ["recap", "recap 3 --gm"],
    "publish": ["publish site --armory"],
    "hide": ["hide {hero}"],
    "invite": ["invite Guest{n}"],
    "request grant": [f"{ASKED}; request grant --all"],
    "request decline": [f"{ASKED}; request decline {{request}}"],
    "restore": ["restore {campaign} --over"],
    # The pages are swept by themselves.
    "serve": [],
}


def lines_of(name):
    if name in OWN:
        return OWN[name]
    assert name in LINES, f"The sweep has no line for {name}. Add one to tests/bench/sweep/lines.py."
    _, scene, line, _ = next(trials_in(name, LINES[name][0]))
    return [" ".join("; ".join([*scene, line]).split())]


def every_line():
    return [(name, line) for name in COMMANDS for line in lines_of(name)]
