"""How to try each command's options.

`[A|B|C]` puts A in the line, and then tries B and C in its place. `[B]` is short for `[|B]`. A trial covers the option
that it starts with. Commands that end in `;` set the scene, and `Kim:` is another GM. `{first}`, `{before_last}` and
`{last}` are entries of the scene.
"""

from cli.invocation.menu import COMMANDS, function_of
from cli.invocation.wiring import takes_several
from tests.gm import EVEN, PLAIN

# Tried on a command's first line, unless its own lines try them. `{same}` is the same command, recorded just before.
SHARED = {
    "--json": "",
    "--dry-run": "",
    "--csv": "",
    "--output": "answer.csv",
    "--note": "Aloud",
    "--gm-note": "Aside",
    "--ruling": "Because",
    "--on": "2026-04-21",
    "--session": "3",
    "--before": "{last}",
    "--replace": "{same}",
    "--as-of": "session:1",
    "--players": "",
    "--known-at": "{early}",
}

ASKED = "request add Kim ../asked.txt"

# By command and option, each with its reason.
# One wrapper gives all of these --all, --except and --also, which are tried on buy.
FOR_SEVERAL = [name for name in COMMANDS if name != "buy" and takes_several(function_of(name))]
EXCEPTIONS = {
    **{(name, option): "It is tried on buy." for name in FOR_SEVERAL for option in ("--all", "--except", "--also")},
    ("roll", "--all"): "It gives several answers, which tests/terminal/test_meanings.py reads.",
    ("", "--install-completion"): "It is Typer's own, and edits the shell's start-up file.",
    ("", "--show-completion"): "It is Typer's own, and looks for the shell that started the process.",
    ("award", "--each"): "It says the default aloud, which is how amend takes back a --split.",
    ("game add", "--replace"): "Of two printed games a campaign lacks at most one, so there is no other to put in.",
    **{
        (command, option): "A link is random and a server never returns, so tests/server tries these."
        for command, options in [
            ("invite", "--trusted --url --revoke --json"),
            ("serve", "--lan --host --port --armory"),
        ]
        for option in options.split()
    },
    ("request grant", "--replace"): "It is always refused, since a request is granted once.",
    ("operation open", "--gold"): "It is always refused, since no game that has operations has gold.",
    **{
        ("calendar load", option): "It is always refused, since a calendar has no date."
        for option in ("--on", "--session", "--before")
    },
}


def each_raised(scores):
    """--str 12 becomes [--str 12|--str 13]."""
    words = scores.split()
    return " ".join(f"[{flag} {n}|{flag} {int(n) + 1}]" for flag, n in zip(words[::2], words[1::2], strict=True))


def each_set(scores):
    return " ".join(f"[{flag} 13]" for flag in scores.split()[::2])


def for_whom(name, rest="", game=True):
    """The lines of a command that takes a party. Ben and Cy are out on Bell."""
    return [f"[{name}|--all|--operation Bell] {rest}", f"--all [--except Ben] {'[--game lanternfall] ' * game}{rest}"]


CADET_PROFILE = "[--species brute] [--element fire] [--player Jo] [--traits Tall] [--background Fen] [--bio Born]"
FIGHTER_PROFILE = "[--mp 3] [--sp 3] [--race Sylph] [--job Soldier] [--player Jo] [--bio Born]"
FIGHTER_LEVEL = "Gar [--hp-roll 1|--hp-roll 2] [--tp-roll 1|--tp-roll 2] [--extra-tp 1] [--tech 'Keen Edge']"
FIGHTER_POOLS = "[--hp 1|--hp 2] [--tp 1] [--mp 1] [--sp 1]"
FIGHTERS = ["[Hob|--all|--operation Bell] --hp 1", "--all [--except Hob] --hp 1"]
FIREBALL = "Hob Fireball Gar [--roll 2|--roll 3] [--d20 9|--d20 20]"
HUNT = "fight start --foe 'Ash Hound'; fight pass"
DUEL = "fight start --foe Goblin --with Gar"
SPAR = "fight start --with Hob --against Gar"
DEEP = "game load ../emberdeep.toml"
DELVER = "--game emberdeep --set Might=9 --set Grace=9 --set Wits=14"
BRAM = f"{DEEP}; character add Bram {DELVER} --origin Dwarf --class Warden --roll 9"
TABLES = [
    "../book.xlsx [--sheet Ben|--sheet Cy]",
    "../old.csv [--encoding cp1252]",
    "../ambiguous.csv [--date-order dmy|--date-order mdy]",
    "../german.csv [--column Punkte=credits]",
    "../grid.csv [--grid credits]",
]

LINES = {
    "": ["[--version] [--db ../early.db] roster"],
    # Starting a campaign
    "init": ["[--calendar in-world] [--game battle-values]"],
    "game template": ["[--full]"],
    "game load": ["../game.toml", "game load ../game.toml; ../revised-game.toml [--replace {last}]"],
    "game add": ["restore ../older.db --over; session start; session end; battle-values [--session 1]"],
    "catalog load": ["../other.toml", "catalog load ../other.toml; ../mended.toml [--replace {last}]"],
    "rules set": ["xp_per_level 700"],
    "site approve": ["Annex [--kind field-post]", "site approve Anex; Annex [--replace {last}]"],
    "site close": ["Post"],
    # Sessions and the story
    "session start": ["[--absent Ben] [--with Ada]"],
    "session end": [
        "session start;",
        "session start; [--session 3|--session 4]",
        "session start; session end; session resume; [--replace {before_last}]",
    ],
    "session resume": ["[--session 2]"],
    "session absent": ["Ben --session 3", "Ben [--on 2026-04-20|--on 2026-01-10|--session 2]"],
    "session present": [
        "session absent Ben; Ben --session 3",
        "session absent Ben --session 3; Ben --session 3 [--only]",
        "session absent Ben --session 2; Ben [--on 2026-01-10] [--session 2]",
    ],
    "note": ["Rain [--about Ada] [--secret]"],
    "journal": ["[--about Ada] [--search Later] [--session 1]"],
    "operation open": ["Ferry [--objective Cross] [--xp 1] [--jp 1] [--credits 1] [--fame 1] [--amount xp=1]"],
    "operation mark": ["Bell 1 done"],
    "operation close": [
        "Bell [--at Post] [--failed]",
        "Bell --at Post [--kind other]",
        "operation open Raid; deploy Ada --to Raid; Raid [--xp 5] [--jp 5] [--credits 5] [--fame 1] [--amount xp=5]",
        "operation open Raid; deploy Gar --to Raid; Raid [--gold 5]",
    ],
    "operation show": ["Bell"],
    "stash open": ["Chest [--game lanternfall]"],
    "clock set": ["'9 Thaw 412'"],
    "clock pass": ["1"],
    "calendar load": ["../calendar.toml"],
    # Joining and leaving
    "enroll": [
        f"Dot [--squad sage|--squad scout] {EVEN} {CADET_PROFILE} [--npc] [--approve]",
        f"Dot --squad sage {each_raised(EVEN)} --species brute [--final-scores] --ruling Gifted",
        f"Dot --squad sage {EVEN} [--level 2] [--xp 1] [--jp 1] [--credits 1] [--fame 1]",
        f"Dot --squad sage {EVEN} --level 2 [--class Sage=2]",
    ],
    "fighter add": [
        f"Ivo {each_raised(PLAIN)} {FIGHTER_PROFILE} [--level 2] [--npc] [--pending]",
        f"Ivo {PLAIN} [--hp-roll 1|--hp-roll 2] [--tp-roll 1|--tp-roll 2]",
    ],
    "character add": [
        "Quill [--set Might=9|--set Might=8] --set Grace=9 --set Wits=9 [--level 2] [--player Jo] [--npc] [--pending]",
        "game load ../game.toml; Quill [--game embers]",
        f"{DEEP}; Quill {DELVER} [--origin Dwarf|--origin Human] [--class Warden|--class Mage] [--roll 1|--roll 2]",
    ],
    "approve": ["Newt", "[--all]"],
    "reject": ["Newt"],
    "retire": for_whom("Ada", "[--dead]"),
    "revise": [
        f"{BRAM}; Bram --player Jo [--origin Human]",
        f"Newt [--name Bo|--name Bea] [--squad scout] {CADET_PROFILE}",
        f"Newt --species brute {each_set(EVEN)} --ruling Gifted",
        f"Newt --species brute {EVEN} [--final-scores] --ruling Gifted",
        f"Gar [--name Gus|--name Guy] {each_set(PLAIN)} {FIGHTER_PROFILE}",
        "Pim [--name Pam|--name Pat] [--set Might=10] [--player Jo]",
    ],
    "fighter revise": [f"Gar [--name Gus|--name Guy] {each_set(PLAIN)} {FIGHTER_PROFILE}"],
    # A career
    "deploy": ["Ada [--to Bell|--to Ferry]", *for_whom("Ada", "--to Ferry --ruling Urgent")],
    "arrive": [
        "Ben [--at Post|--at 'Mantodean Academy'] [--stopover] [--kind other]",
        *for_whom("Ada", "--at Post"),
    ],
    "return": ["Ben", *for_whom("Ben", "--ruling Recalled")],
    "train": ["Ada CON"],
    "certify": ["Ada Scout"],
    "unlock": ["Ada Chemist"],
    "retrain": ["Ada [--stat STR|--ability Mend]", "Ada --ability Mend [--class Sage] [--stat STR]"],
    "award": [
        "Ada [--xp 1|--xp 2] [--jp 1] [--credits 1] [--fame 1]",
        "Pim [--gold 1|--gold 2] [--amount xp=1]",
        "Ada Ben --xp 10 [--split]",
        *for_whom("Ada", "--xp 1"),
    ],
    "spend": [
        "Ada [--credits 1|--credits 2] [--jp 1]",
        "Gar [--gold 1|--gold 2] [--tp 1] [--mp 1] [--sp 1]",
        "Pim [--amount Oil=1]",
    ],
    "level-up": [
        "Ada [--train CON] [--class Scout]",
        FIGHTER_LEVEL,
        f"{BRAM}; Bram [--roll 1|--roll 2] --ruling Early",
    ],
    "fighter level-up": [FIGHTER_LEVEL],
    "learn": ["Cy Mend"],
    "fighter learn": ["Gar 'Keen Edge'"],
    "options": ["Ada", "Gar [--gm]"],
    # Belongings
    "buy": [
        "Ada 'Padded Jacket' [--quantity 2] [--price 9] [--equip]",
        "Ada Tonics --price 9 [--unlisted]",
        "Ada Tonic [--also Ben]",
        "[Ada|--all] Tonic",
        "--all Tonic [--except Ben]",
    ],
    "sell": ["Ada Tonic [--quantity 2] [--price 9]"],
    "grant": ["Ada Tonic [--quantity 2]", "Ada Tonics [--unlisted]", "Ada 'Padded Jacket' [--equip]"],
    "drop": ["Ada Tonic [--quantity 2]"],
    "give": [
        "Ada [Ben|--split] --credits 10",
        "Ada Ben Tonic [--quantity 2] [--credits 1]",
        "Gar Hob [--gold 1|--gold 2|--amount gold=3|--everything]",
    ],
    "equip": ["Ada 'Ox Charm'"],
    "unequip": ["Ada 'Training Sabre'"],
    # Fights
    "fight start": [
        "[--foe Goblin|--foe Goblin=2] [--with Gar] [--hidden] [--initiative Gar=9]",
        "--foe Goblin [--against Hob]",
        "--foe Rat [--value HP=3|--value HP=4]",
    ],
    "fight join": [
        f"{DUEL}; [--foe Goblin|--foe Goblin=2|--against Hob] [--hidden]",
        f"{DUEL}; --foe Rat [--value HP=3|--value HP=4] [--initiative Rat=9]",
    ],
    "fight leave": [f"{DUEL}; Gar"],
    "fight end": [
        f"{DUEL}; damage goblin1 --hp 9; [--award] [--loot Gar] [--xp 5] [--gold 5] [--amount xp=5]",
        f"{DUEL}; fight join Hob; --xp 10 [--split]",
        f"{HUNT}; [--jp 5] [--credits 5] [--fame 1]",
    ],
    "fight hit": [
        f"{BRAM}; fight start --foe Ghoul --with Bram --initiative Ghoul=40; Bram --d20 19 [--roll 1|--roll 2]",
        f"{HUNT}; hound1 [--d20 9|--d20 20] [--weapon unarmed] [--magical] [--brk] [--element water] [--bonus 2]",
        f"{SPAR}; Gar --d20 15 [--damage-roll 1|--damage-roll 2] [--armor-roll 1|--armor-roll 19] --by Hob",
        f"{SPAR}; Gar --d20 15 [--tech 'Keen Edge'] [--bonus 2] --by Hob",
        f"{HUNT}; Ada [--by hound1]",
    ],
    "fight use": [
        f"{HUNT}; Mend [--roll 2|--roll 3] [--by Ada]",
        f"{HUNT}; Riptide hound1 [--d20 9|--d20 20] --by Cy",
    ],
    "fight rest": [f"{HUNT}; [--d4 1|--d4 2] [--by Cy]"],
    "fight assist": [f"{HUNT}; Ben [--by Cy]"],
    "fight pass": [f"{HUNT}; [--by Cy]"],
    "fight delay": [f"{HUNT}; [--after hound1|--after Ben]"],
    "fight board": [f"{HUNT}; fight pass --on 2026-04-21; [--as-of 2026-04-20] [--known-at {{before_last}}]"],
    "roll": ["2d6 [--dc 7]"],
    # Blows and their mending
    "attack": [
        "Ada Ben [--d20 9|--d20 20] [--weapon unarmed] [--magical] [--brk] [--element fire] [--bonus 2]",
        "Ada [--defense-total 5|--defense-total 6] --d20 9",
    ],
    "defend": ["Ada [--attack-total 20|--attack-total 21] [--d20 9|--d20 20] [--magical] [--brk] [--element fire]"],
    "rest": ["Ada [--d4 1|--d4 2]"],
    "use": [
        "Ada Mend [--roll 2|--roll 3]",
        "Cy Riptide Ben [--d20 9|--d20 20]",
        "Pim Poultice [--roll 1|--roll 2]",
        FIREBALL,
    ],
    "damage": [*for_whom("Ada", "--hp 1"), "Ada [--ki 1] [--ar 1]", f"Gar {FIGHTER_POOLS}", "Pim [--amount Oil=1]"],
    "heal": [*for_whom("Ada", "--hp 1"), "Ada [--ki 1] [--ar 1]", f"Gar {FIGHTER_POOLS}", "Pim [--amount HP=1]"],
    "recover": [*for_whom("Ada"), "Gar [--rest day]", f"{BRAM}; Bram --rest short [--roll 1|--roll 2]"],
    "effect add": [
        "Ada Dazed [--mod STR=1] [--until 2026-06-01] [--secret] [--days 2] [--skips-turns] [--absorbs HP=2]",
        f"{HUNT}; Ada Dazed [--turns 2] [--each-turn HP=-1]",
        *for_whom("Ada", "Dazed"),
    ],
    "effect end": ["Ben Blessed", *(f"effect add Ada Ben Cy Pim Dazed; {line}" for line in for_whom("Ada", "Dazed"))],
    "fighter mastery": ["Gar axe [--attack 1|--attack 2] [--damage 1]"],
    "fighter card": ["Gar Third [--weapon Knife|--weapon Axe] [--armor 'Warded Mail']", "Gar Spare [--remove]"],
    "fighter wield": ["Gar Spare"],
    "fighter order": ["effect add Hob Quick --mod initiative=3; Gar Hob"],
    "fighter strike": [
        "Hob Gar [--d20 15|--d20 16] [--damage-roll 1|--damage-roll 2] [--armor-roll 1|--armor-roll 19]",
        "Hob Gar --d20 15 [--tech 'Keen Edge'] [--bonus 2]",
    ],
    "fighter resist": [
        "Gar [--damage 4|--damage 5] [--magic|--psionic] [--d20 9|--d20 20]",
        "Gar --damage 4 [--psionic|--magic]",
    ],
    "fighter use": [FIREBALL],
    "fighter spend": ["Gar [--tp 1|--mp 1|--sp 1|--amount MP=2]", "Gar --mp 1 [--tp 1]"],
    "fighter damage": [f"Gar {FIGHTER_POOLS} [--armor 1] [--amount MP=1]", *FIGHTERS],
    "fighter heal": [f"Gar {FIGHTER_POOLS} [--amount MP=1]", *FIGHTERS],
    "fighter repair": ["Gar 'Warded Mail' [--points 1|--points 2]"],
    "fighter new-day": ["[Gar|--all]"],
    # Looking things up
    "sheet": ["Ben [--full]", "effect add Ben Cursed --secret; Ben [--players]"],
    "roster": ["[--has Ration] [--players]"],
    "replay": ["2026-01-10 [--steps]"],
    "brief": ["".join(f"note Secret{number} --secret; " for number in range(6)) + "[--full]"],
    "history": [
        "Ada [--limit 1] [--field xp] [--from 2026-01-10] [--to 2026-01-03]",
        "award Ada --xp 1; undo; Ada [--all]",
    ],
    "log": ["[--from 2026-01-11] [--to 2026-01-03] [--search Early] [--limit 1] [--session 1]"],
    "explain": ["Ada xp"],
    "diff": ["2026-01-03 2026-01-10"],
    # Corrections
    "undo": ["", "grant Ben Rope; Kim: drop Ben Rope; [--cascade]"],
    "void": ["{last}", "grant Ben Rope; drop Ben Rope; {first} [--cascade]"],
    "redate": [
        "award Ada --xp 1; award Ada --xp 2; {last} [--on 2026-04-01|--on 2026-04-02|--before {first}]",
        "[--session 2] --on 2026-01-11",
    ],
    "amend": ["award Ada --xp 1; award Ada --xp 2; {last} --xp 3 [--before {first}] [--session 2]"],
    "check": [
        "Ben credits=1000 [--as-of session:1]",
        "Ben credits=900 [--adjust]",
        "[--from ../papers.csv]",
        *(f"--from {line}" for line in TABLES),
    ],
    # Files
    "run": [
        "../notes.txt",
        "run ../notes.txt; ../notes.txt [--redo] [--again]",
        "../old-notes.txt [--encoding cp1252]",
    ],
    "import": [
        "../awards.csv [--split]",
        "import ../awards.csv --split; ../awards.csv --again [--each]",
        "game load ../twin.toml; ../delvers.csv [--game lanternfall|--game twin]",
        "../roster.csv [--approve]",
        "../roster.csv [--final-scores] --ruling Gifted",
        "../nameless.csv [--for Ada|--for Ben]",
        "../loot.csv [--unlisted]",
        "import ../dated.csv; ../edited/dated.csv [--update] [--new-table] [--again]",
        "import ../dated.csv; ../edited/dated.csv [--whole]",
        "../dated.csv [--partial]",
        *(f"{line} --again" for line in TABLES),
    ],
    # Sharing and keeping safe
    "recap": ["", "2 [--gm] [--full]"],
    "publish": ["site [--gm] [--armory]"],
    "reveal": ["Spy [|--as-player|--without-sheet]"],
    "hide": ["Ben"],
    "request add": ["Kim ../asked.txt", "Kim ../old-asked.txt [--encoding cp1252]"],
    "request list": [f"{ASKED}; ", f"{ASKED}; request decline 1; [--all]"],
    "request grant": [f"{ASKED}; 1", f"{ASKED}; request add Lee ../asked.txt; [1|--all]"],
    "request decline": [f"{ASKED}; 1 [--reason No]"],
    "verify": ["", "[--head 000000000000|--head {early_head}]"],
    "backup": ["copy.db"],
    "export": ["log.jsonl"],
    "restore": ["../early.db --over", "../early.db [--over]"],
}
