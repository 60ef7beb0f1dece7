"""Runs of commands that between them record every kind of entry that release 1.0 lacked. A new kind joins a scene.

`{n}` is a number from 1 to 4, `{cadet}` and `{fighter}` one of two, and `{note}` the entry of the latest secret note.
"""

from tests.gm import EVEN, EXAMPLES, PLAIN

OPENING = (
    "init",
    *(f"catalog load {EXAMPLES / name}" for name in ("catalog.toml", "bestiary.toml")),
    f"game load {EXAMPLES / 'emberdeep.toml'}",
    "session start --on 2026-02-01",
    *(f"enroll {name} --squad sage {EVEN} --approve" for name in ("Ada", "Ben", "Shade --npc")),
    *(f"fighter add {name} {PLAIN} --hp-roll 4 --tp-roll 4 --mp 20" for name in ("Gar", "Hal")),
    *(f"fighter card {name} Field --weapon Knife --armor 'Warded Mail'" for name in ("Gar", "Hal")),
    "session start --on 2026-02-08",
)

FILES = {
    **{
        f"crown-{n}.toml": f"""
            [[academy.item]]
            name = "Crown"
            kind = "accessory"
            slot = "brow"
            modifiers = {{ INT = {n} }}
            secret = true
        """
        for n in range(1, 5)
    },
    **{
        f"calendar-{n}.toml": (EXAMPLES / "marsh-reckoning.toml").read_text("utf-8").replace("= 45", f"= {40 + n}")
        for n in range(1, 5)
    },
    **{
        f"{edition}-{n}.toml": f"""
            name = "Tramps"
            pools = ["HP"]
            stats = {{ Grit = [1, 9] }}
            counters = {{ XP = 0 }}
            levels = {{ counter = "XP", needs = [{n}, 500] }}
            values = {{ HP = "{base} + {n} * level + Grit" }}
        """
        for edition, base in (("first", 10), ("second", 20))
        for n in range(1, 5)
    },
}

SCENES = {
    "the clock": [
        "calendar load calendar-{n}.toml",
        "clock set '{n} Reed 412'",
        "effect add {cadet} Chilled --mod STR=-{n} --days {n}",
        "clock pass {n}",
        "clock pass {n}0",
    ],
    "the journal": ["note Rain{n} --about {cadet}", "note Hush{n} --secret", "reveal {note}"],
    "an operation": [
        "operation open Marsh --objective Bell --objective Key --xp {n}00",
        "deploy {cadet} --to Marsh",
        "operation mark Marsh 1 done --note Day{n}",
        "operation close Marsh --at 'Mantodean Academy' --note Day{n}",
    ],
    "attendance": [
        "session absent Hal --note Day{n}",
        "session present Hal --note Day{n}",
        "session present Ada Ben Gar Hal --only --note Day{n}",
    ],
    "a stash": [
        "stash open Chest --game academy --note Day{n}",
        "award Ada Ben --credits {n}01 --split",
        "give {cadet} Chest --credits {n}",
    ],
    "secrets": [
        "effect add Ada Cursed --mod CON=-{n} --secret",
        "reveal Ada Cursed --note Day{n}",
        "hide Ada Cursed --note Day{n}",
        "reveal Shade --without-sheet --note Day{n}",
        "reveal Shade --note Day{n}",
        "hide Shade --note Day{n}",
        "catalog load crown-{n}.toml",
        "grant Ben Crown --equip --note Day{n}",
        "reveal Ben Crown --note Day{n}",
    ],
    "paper sheets": ["check Shade level=1 --note Day{n}", "check {cadet} credits={n}00 --adjust"],
    "a fighter's things": [
        "award Gar Hal --gold {n}00",
        "buy Gar 'Healing Draught' --quantity {n}",
        "damage {fighter} --hp {n}",
        "use Gar 'Healing Draught' {fighter} --roll 3",
        "fighter damage {fighter} --armor {n}",
        "learn Gar Fireball --note Day{n}",
        "use Gar Fireball Hal --roll 4 --d20 1{n}",
        "fighter card Hal Spare --weapon Knife --note Day{n}",
        "fighter card Hal Spare --remove --note Day{n}",
    ],
    "a game of one's own": [
        "game load first-{n}.toml",
        "character add Wren --game tramps --set Grit={n}",
        "award Wren --xp {n}0",
        "level-up Wren --note Day{n}",
        "damage Wren --hp {n}",
        "game load second-{n}.toml",
        "revise Wren --set Grit=5 --player Player{n}",
        "heal Wren --hp {n}",
    ],
    "fights": [
        "fight start Yard{n} --with Ada --with Ben --foe 'Ash Hound'",
        "effect add Ada Stung --each-turn HP=-{n} --turns 3",
        "fight hit {cadet} --d20 {n}",
        "fight assist Ada --by Ben --note Day{n}",
        "fight hit hound --d20 1{n} --bonus 8 --by Ada",
        "fight join --foe Rat --value HP={n} --value AP=1 --hidden",
        "reveal Rat --note Day{n}",
        "hide Rat --note Day{n}",
        "fight delay --note Day{n}",
        "fight join --against Ben --note Day{n}",
        "fight pass --note Day{n}",
        "fight leave Rat --note Day{n}",
        "fight end --award --note Day{n}",
        "character add Bram --game emberdeep --origin Dwarf --class Warden --roll 9 --set Might=1{n} --set Grace=9 "
        "--set Wits=9 --pending",
        "reject Bram --note Day{n}",
        "approve Bram --note Day{n}",
        "grant Bram Arrow --quantity {n}",
        "grant Bram Shortbow --equip --note Day{n}",
        "award Bram --xp 9{n}0",
        "arrive Bram --at 'Mantodean Academy' --note Day{n}",
        "level-up Bram --roll {n}",
        "recover Bram --rest short --roll {n}",
        "fight start --with Bram --foe Ghoul --initiative Bram=2{n} --initiative Ghoul=5",
        "effect add Ghoul Dazed --skips-turns --turns {n}",
        "fight hit Ghoul 1{n} 1",
        "fight end --loot Bram --note Day{n}",
    ],
}
