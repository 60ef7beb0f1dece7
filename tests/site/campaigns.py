"""What is played before the sites that many tests share."""

from tests.gm import EXAMPLES

HOSTILE = "<script>x(</script>|" + "W" * 180
DESCRIBED = f"""
[[academy.item]]
name = "Marsh Longbow"
kind = "ranged"
tier = 2
dam = 9
slot = "hand"
price = 650
description = "Black alder, waxed against the damp."
[[academy.item]]
name = "{HOSTILE}"
kind = "supply"
price = 1000000
description = "{HOSTILE}"
[[academy.ability]]
name = "سيف Zed قديم"
class = "Acolyte"
[[academy.class]]
name = "Mystic"
special = true
needs = {{ stats = {{ CON = 13 }} }}
"""

# After the demo: descriptions, and a delver beside the cadets and the fighter.
SHOP = [
    f"catalog load {EXAMPLES / 'bestiary.toml'}",
    f"game load {EXAMPLES / 'lanternfall.toml'}",
    "character add Pike --set Might=7 --set Grace=16 --set Wits=10",
    "award Tobin --xp 2000",
]

# After the sunken bell: another operation under way, and a fight.
FERRY = [
    "session start Ferry --on 2026-02-14",
    f'operation open "Night Ferry" --objective "Pay the toll" --objective "{HOSTILE}" --xp 50',
    "operation mark Ferry 1 failed",
    'note "Mira owes the toll keeper" --about Mira --about Ferry',
    f"> {HOSTILE}",
    "grant Chest Lantern --quantity 2",
    f"catalog load {EXAMPLES / 'bestiary.toml'}",
    'fight start "The landing" --foe "Ash Hound" --with Mira',
    "fight hit Mira --d20 12",
    "fight hit hound1 --d20 1 --by Mira",
    "fight end",
]


def published(gm, options=""):
    gm.text(f"publish {gm.folder / 'site'} {options}")
    return gm.folder / "site"
