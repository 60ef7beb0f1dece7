"""One campaign in which every command has something to do, and the files that the commands read."""

from tests.files.workbooks import save_workbook
from tests.gm import EVEN, EXAMPLES, PLAIN

# The first session, which `--as-of` and `--known-at` look back to. Whatever can be read has changed since.
EARLY = f"""
catalog load ../catalog.toml
calendar load ../marsh-reckoning.toml
session start Intake --on 2026-01-03
clock set "1 Thaw 412"
enroll Ada --squad infantry {EVEN} --approve
enroll Ben --squad scout {EVEN} --approve --bio "{"A long story. " * 40}"
fighter add Gar {PLAIN} --mp 9 --sp 9
fighter add Hob {PLAIN} --mp 9 --sp 9
operation open Bell --objective Find --xp 40
award Ada --xp 5
note Early --about Ada
session end
"""

LATER = f"""
session start Marsh --on 2026-01-10
game load ../lanternfall.toml
catalog load ../bestiary.toml
catalog load ../more.toml
rules set xp_per_level 500
site approve Post --kind field-post
clock pass 2
character add Pim --set Might=9 --set Grace=9 --set Wits=9
enroll Cy --squad sage {EVEN} --approve
enroll Newt --squad sage {EVEN}
enroll Spy --squad sage {EVEN} --approve --npc
award Ada --xp 3000 --jp 900
level-up Ada --train STR --class Sage
level-up Ada
learn Ada Mend
buy Ada "Training Sabre" --equip
grant Ada "Ox Charm"
grant Ada Tonic --quantity 5
award Gar --gold 50
award Pim --xp 300
grant Pim Poultice
learn Hob Fireball
fighter card Gar Field --weapon Axe --armor "Warded Mail"
fighter card Gar Spare --weapon Knife
fighter card Hob Field --weapon "Cheap Sword" --armor "Warded Mail"
learn Hob "Keen Edge"
fighter damage Gar --armor 9 --hp 5 --tp 1 --mp 4 --sp 4
damage Ada Ben --hp 9 --ki 4 --ar 4
damage Pim --hp 5
deploy Ben Cy --to Bell
effect add Ben Blessed --mod CON=1
note Later --about Ben --gm-note Aside
session end
"""

MORE = """
[[academy.item]]
name = "Ration"
kind = "supply"
price = 5000
[[battle-values.item]]
name = "Moon Key"
secret = true
"""

ROSTER = "Name,Squad,Species,STR,CON,AGI,DEX,INT,SPR\nDot,Sage,Brute,12,12,12,12,11,11\n"

FILES = {
    "more.toml": MORE,
    "other.toml": '[[academy.ability]]\nname = "Whistle"',
    "mended.toml": '[[academy.ability]]\nname = "Whistling"',
    "revised-game.toml": 'name = "Embers"\nnoun = "spark"',
    "game.toml": 'name = "Embers"',
    "notes.txt": "award Ada --xp 7",
    "old-notes.txt": "award Ada --xp 7 --note Café".encode("cp1252"),
    "asked.txt": "note Hello",
    "old-asked.txt": "note Café".encode("cp1252"),
    "roster.csv": ROSTER,
    "delvers.csv": "Name,Might,Grace,Wits\nQuill,9,9,9\n",
    "awards.csv": "Name,XP\nAda,7\nAda & Ben,10\n",
    "dated.csv": "Date,Name,XP,Note\n2026-01-11,Ada,7,One\n2026-01-12,Ben,8,Two\n2026-01-13,Ben,9,Three\n",
    "edited/dated.csv": "Date,Name,XP,Note\n2026-01-11,Ada,7,One\n2026-01-12,Ben,80,Two\n2026-01-13,Ben,9,Three\n",
    "nameless.csv": "Date,XP\n2026-01-11,7\n",
    "ambiguous.csv": "Date,Name,Credits\n02/03/2026,Ben,1000\n",
    "german.csv": "Name,Punkte\nBen,1000\n",
    "old.csv": "Name,Credits,Note\nBen,1000,Café\n".encode("cp1252"),
    "grid.csv": "Date,Ben,Cy\n2026-01-11,1000,1000\n",
    "loot.csv": "Name,Item\nAda,Tonics\n",
    "papers.csv": "Name,Credits\nBen,1000\n",
}


def furnish(folder):
    for name in ("catalog.toml", "bestiary.toml", "lanternfall.toml", "emberdeep.toml", "marsh-reckoning.toml"):
        (folder / name).write_bytes((EXAMPLES / name).read_bytes())
    for name, content in FILES.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    (folder / "calendar.toml").write_text((EXAMPLES / "marsh-reckoning.toml").read_text().replace("Ebb", "Neap"))
    (folder / "twin.toml").write_text((EXAMPLES / "lanternfall.toml").read_text().replace("Lanternfall", "Twin"))
    save_workbook(folder / "book.xlsx", {name: [["Name", "Credits"], [name, "1000"]] for name in ("Ben", "Cy")})
