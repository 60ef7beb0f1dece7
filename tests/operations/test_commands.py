"""A command only turns words into a call, so the two record the same. What they record is for the rule tests."""

from projections.games.academy.commands import Certify, Defend, MakeAttack, Manner, Rest, Retrain, Unlock
from projections.games.battle_values.commands import BeginDay, MakeStrike, Repair, Resist, SetMastery, Wield, WriteCard
from projections.mechanics.counters import Award, Spend
from projections.mechanics.effects import AddEffect
from projections.mechanics.equipment import Equip, Unequip
from projections.mechanics.gifts import Give
from projections.mechanics.party import Who
from projections.mechanics.places import Arrive, Deploy, Return
from projections.mechanics.pools import Damage
from projections.mechanics.rule_changes import SetRule
from projections.mechanics.sites import CloseSite
from projections.mechanics.status import Approve, Reject
from projections.mechanics.trade import Buy, Drop, Grant, Sell
from projections.mechanics.verbs import Learn, Train
from tests.academy.cadets import ADA, BEN, enroll, level_up, revise, scores
from tests.battle_values import fighters
from tests.play import day, named

CY = {"species": "brute", "scores_are_final": True, "element": "air", "npc": True, "level": 3}
CY |= {"xp": 5, "jp": 6, "credits": 7, "fame": -8, "classes": (("Sage", 2),)}
CY |= {"profile": {"player": "Kim", "traits": "Tall", "background": "Farm", "bio": "Born"}}
GAR = {"level": 2, "hp_rolls": [1, 4], "tp_rolls": [2, 3], "pools": {"MP": 5, "SP": 6}}
GAR |= {"race": "sylph", "job": "soldier", "player": "Kim", "npc": True}
ATTRIBUTES = dict(zip(fighters.PLAIN, range(11, 18), strict=True))

# A line, then its operation with the arguments and the options.
EVENING = [
    ("rules set sell_ratio 0.8", SetRule, ["sell_ratio", 0.8], {}),
    ("rules set level_cap 1,000", SetRule, ["level_cap", 1000], {}),
    ("rules set level_cap None", SetRule, ["level_cap", "none"], {}),
    ("rules set same_stat_training false", SetRule, ["same_stat_training", False], {}),
    ("rules set save_bonus best", SetRule, ["save_bonus", "best"], {}),
    (
        "enroll Cy --squad sage --species brute --str 17 --con 16 --agi 9 --dex 8 --int 13 --spr 7 --final-scores "
        "--element air --npc --level 3 --xp 5 --jp 6 --credits 7 --fame -8 --class Sage=2 "
        "--player Kim --traits Tall --background Farm --bio Born",
        enroll,
        ["Cy", "sage", scores(17, 16, 9, 8, 13, 7)],
        CY,
    ),
    ("reject Cy", Reject, ["Cy"], {}),
    (
        "revise Cy --name Di --squad scout --species mind --element fire --str 13 --con 14 --bio Bred",
        revise,
        ["Cy"],
        {"name": "Di", "squad": "scout", "species": "mind", "element": "fire"}
        | {"scores": {"STR": 13, "CON": 14}, "profile": {"bio": "Bred"}},
    ),
    ("approve --all", Approve, [[], True], {}),
    ("award --all --except Ben --xp 9000", Award, [Who(everyone=True, excepted=["Ben"]), {"xp": 9000}], {}),
    ("award Ada Ben --fame 5 --split", Award, [named("Ada", "Ben"), {"fame": 5}], {"split": True}),
    ("level-up Ada --train STR --class Sage", level_up, ["Ada", ["STR"], "Sage"], {}),
    ("level-up Ada", level_up, ["Ada"], {}),
    ("train Ada CON dexterity", Train, ["Ada", ["CON", "DEX"]], {}),
    ("certify Ada scout", Certify, ["Ada", "Scout"], {}),
    ("unlock Ada Chemist", Unlock, ["Ada", "Chemist"], {}),
    ("learn Ada Mend", Learn, ["Ada", "Mend"], {}),
    (
        "retrain Ada --stat STR --class Sage --ability Mend",
        Retrain,
        ["Ada", ["STR"], ["Sage"], ["Mend"]],
        {},
    ),
    ("deploy Ben --to Marsh", Deploy, [BEN, "Marsh"], {}),
    ("arrive Ben --at Post --kind other --stopover", Arrive, [BEN, "Post", True, "other"], {}),
    ("return --operation marsh", Return, [Who(operation="Marsh")], {}),
    ("site close Post", CloseSite, ["Post"], {}),
    ("buy Ada Rope --quantity 9 --price 5", Buy, ["Ada", "Rope", 9, 5], {}),
    ("sell Ada Rope --quantity 2 --price 3", Sell, ["Ada", "Rope", 2, 3], {}),
    ("drop Ada Rope --quantity 2", Drop, ["Ada", "Rope", 2], {}),
    ("give Ada Ben Rope --quantity 2 --credits 50", Give, ["Ada", "Ben", "Rope", 2, {"credits": 50}], {}),
    ("grant Ada 'Ox Charn' --quantity 2 --unlisted", Grant, ["Ada", "Ox Charn", 2], {"unlisted": True}),
    ("equip Ada Rope", Equip, ["Ada", "Rope"], {}),
    ("unequip Ada Rope", Unequip, ["Ada", "Rope"], {}),
    (
        "attack Ada Ben --weapon unarmed --magical --element fire --bonus 9 --d20 8",
        MakeAttack,
        ["Ada", "Ben", Manner(magical=True, element="fire", d20=8), "unarmed", 9],
        {},
    ),
    ("attack Ada --defense-total 3 --d20 1", MakeAttack, ["Ada", None, Manner(d20=1)], {"defense_total": 3}),
    ("defend Ben --brk --attack-total 4 --d20 9", Defend, ["Ben", 4, Manner(brk=True, d20=9)], {}),
    ("rest Ben --d4 3", Rest, ["Ben", 3], {}),
    ("damage Ada --hp 1 --ki 2 --ar 3", Damage, [ADA, {"hp": 1, "ki": 2, "ar": 3}], {}),
    ("spend Ada --credits 1 --jp 2", Spend, ["Ada", {"credits": 1, "jp": 2}], {}),
    (
        "effect add Ada Odd --mod STR=1 --mod DEX=-2 --until 2999-01-01 --secret",
        AddEffect,
        [ADA, "Odd", [("STR", 1), ("DEX", -2)]],
        {"until": day("2999-01-01"), "secret": True},
    ),
    (
        "fighter add Gar --iq 11 --me 12 --ps 13 --pp 14 --pe 15 --spd 16 --awareness 17 --level 2 --hp-roll 1 "
        "--hp-roll 4 --tp-roll 2 --tp-roll 3 --mp 5 --sp 6 --race sylph --job soldier --player Kim --npc",
        fighters.add,
        ["Gar", ATTRIBUTES],
        GAR,
    ),
    (
        "fighter add Foe --iq 11 --me 12 --ps 13 --pp 14 --pe 15 --spd 16 --awareness 17 --hp-roll 1 --tp-roll 1",
        fighters.add,
        ["Foe", ATTRIBUTES],
        {"hp_rolls": [1], "tp_rolls": [1]},
    ),
    (
        "fighter level-up Gar --hp-roll 2 --tp-roll 1 --extra-tp 5 --tech 'Keen Edge'",
        fighters.level_up,
        ["Gar", 2, 1, 5, ["Keen Edge"]],
        {},
    ),
    ("fighter revise Gar --job none", fighters.revise, ["Gar"], {"job": "none"}),
    ("fighter mastery Gar axe --attack 9 --damage 1", SetMastery, ["Gar", "axe", 9, 1], {}),
    ("fighter card Gar A --weapon Axe --armor 'Warded Mail'", WriteCard, ["Gar", "A", "Axe", "Warded Mail"], {}),
    ("fighter wield Gar a", Wield, ["Gar", "A"], {}),
    (
        "fighter strike Gar Foe --d20 18 --damage-roll 2 --armor-roll 13 --tech 'Keen Edge'",
        MakeStrike,
        ["Gar", "Foe", 18, 2, 13, ["Keen Edge"]],
        {},
    ),
    ("fighter resist Gar --magic --damage 9 --d20 1", Resist, ["Gar", 9, True, False, 1], {}),
    ("fighter resist Gar --psionic --damage 3 --d20 2", Resist, ["Gar", 3, False, True, 2], {}),
    ("fighter repair Gar 'Warded Mail' --points 4", Repair, ["Gar", "Warded Mail", 4], {}),
    ("fighter new-day --all", BeginDay, [[], True], {}),
]


def facts_after(head, rows):
    return [(row.stream, row.kind, row.payload) for row in rows if row.seq > head]


def test_each_option_reaches_its_field(academy, cadets):
    for line, command, arguments, options in EVENING:
        head = cadets.log.head
        academy.do(line)
        cadets.do(command, *arguments, **options)
        assert facts_after(head, academy.rows()) == facts_after(head, cadets.log.rows()), line
