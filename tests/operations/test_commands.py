"""A command only turns words into a call, so the two record the same. What they record is for the rule tests."""

from projections.games.academy import abilities, advancement, combat, deployment, enrollment, rest, retraining
from projections.games.battle_values import advancement as battle_levels
from projections.games.battle_values import cards, condition, mastery, strikes
from projections.mechanics import counters, effects, equipment, gifts, pools, rule_changes, sites, status, trade
from projections.mechanics.party import Who
from tests.academy.cadets import ADA, BEN, enroll, revise, scores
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
    ("rules set sell_ratio 0.8", rule_changes.set_rule, ["sell_ratio", 0.8], {}),
    ("rules set level_cap 1,000", rule_changes.set_rule, ["level_cap", 1000], {}),
    ("rules set level_cap None", rule_changes.set_rule, ["level_cap", "none"], {}),
    ("rules set same_stat_training false", rule_changes.set_rule, ["same_stat_training", False], {}),
    ("rules set save_bonus best", rule_changes.set_rule, ["save_bonus", "best"], {}),
    (
        "enroll Cy --squad sage --species brute --str 17 --con 16 --agi 9 --dex 8 --int 13 --spr 7 --final-scores "
        "--element air --npc --level 3 --xp 5 --jp 6 --credits 7 --fame -8 --class Sage=2 "
        "--player Kim --traits Tall --background Farm --bio Born",
        enroll,
        ["Cy", "sage", scores(17, 16, 9, 8, 13, 7)],
        CY,
    ),
    ("reject Cy", enrollment.reject, ["Cy"], {}),
    (
        "revise Cy --name Di --squad scout --species mind --element fire --str 13 --con 14 --bio Bred",
        revise,
        ["Cy"],
        {"name": "Di", "squad": "scout", "species": "mind", "element": "fire"}
        | {"points": {"STR": 13, "CON": 14}, "profile": {"bio": "Bred"}},
    ),
    ("approve --all", status.approve, [[], True], {}),
    ("award --all --except Ben --xp 9000", counters.award, [Who(everyone=True, excepted=["Ben"]), {"xp": 9000}], {}),
    ("award Ada Ben --fame 5 --split", counters.award, [named("Ada", "Ben"), {"fame": 5}], {"split": True}),
    ("level-up Ada --train STR --class Sage", advancement.level_up, ["Ada", ["STR"], "Sage"], {}),
    ("level-up Ada", advancement.level_up, ["Ada"], {}),
    ("train Ada CON dexterity", advancement.train, ["Ada", ["CON", "DEX"]], {}),
    ("certify Ada scout", advancement.certify, ["Ada", "Scout"], {}),
    ("unlock Ada Chemist", advancement.unlock, ["Ada", "Chemist"], {}),
    ("learn Ada Mend", abilities.learn, ["Ada", "Mend"], {}),
    (
        "retrain Ada --stat STR --class Sage --ability Mend",
        retraining.retrain,
        ["Ada", ["STR"], ["Sage"], ["Mend"]],
        {},
    ),
    ("deploy Ben --to Marsh", deployment.deploy, [BEN, "Marsh"], {}),
    ("arrive Ben --at Post --kind other --stopover", deployment.arrive, [BEN, "Post", True, "other"], {}),
    ("return --operation marsh", deployment.come_back, [Who(operation="Marsh")], {}),
    ("site close Post", sites.close, ["Post"], {}),
    ("buy Ada Rope --quantity 9 --price 5", trade.buy, ["Ada", "Rope", 9, 5], {}),
    ("sell Ada Rope --quantity 2 --price 3", trade.sell, ["Ada", "Rope", 2, 3], {}),
    ("drop Ada Rope --quantity 2", trade.drop, ["Ada", "Rope", 2], {}),
    ("give Ada Ben Rope --quantity 2 --credits 50", gifts.give, ["Ada", "Ben", "Rope", 2, {"credits": 50}], {}),
    ("grant Ada 'Ox Charn' --quantity 2 --unlisted", trade.grant, ["Ada", "Ox Charn", 2], {"unlisted": True}),
    ("equip Ada Rope", equipment.equip, ["Ada", "Rope"], {}),
    ("unequip Ada Rope", equipment.unequip, ["Ada", "Rope"], {}),
    (
        "attack Ada Ben --weapon unarmed --magical --element fire --bonus 9 --d20 8",
        combat.attack,
        ["Ada", "Ben", combat.Manner(magical=True, element="fire", d20=8), "unarmed", 9],
        {},
    ),
    ("attack Ada --defense-total 3 --d20 1", combat.attack, ["Ada", None, combat.Manner(d20=1)], {"defense_total": 3}),
    ("defend Ben --brk --attack-total 4 --d20 9", combat.defend, ["Ben", 4, combat.Manner(brk=True, d20=9)], {}),
    ("rest Ben --d4 3", rest.rest, ["Ben", 3], {}),
    ("damage Ada --hp 1 --ki 2 --ar 3", pools.damage, [ADA, {"hp": 1, "ki": 2, "ar": 3}], {}),
    ("spend Ada --credits 1 --jp 2", counters.spend, ["Ada", {"credits": 1, "jp": 2}], {}),
    (
        "effect add Ada Odd --mod STR=1 --mod DEX=-2 --until 2999-01-01 --secret",
        effects.add,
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
        battle_levels.level_up,
        ["Gar", 2, 1, 5, ["Keen Edge"]],
        {},
    ),
    ("fighter revise Gar --job none", fighters.revise, ["Gar"], {"job": "none"}),
    ("fighter mastery Gar axe --attack 9 --damage 1", mastery.set_mastery, ["Gar", "axe", 9, 1], {}),
    ("fighter card Gar A --weapon Axe --armor 'Warded Mail'", cards.write, ["Gar", "A", "Axe", "Warded Mail"], {}),
    ("fighter wield Gar a", cards.wield, ["Gar", "A"], {}),
    (
        "fighter strike Gar Foe --d20 18 --damage-roll 2 --armor-roll 13 --tech 'Keen Edge'",
        strikes.strike,
        ["Gar", "Foe", strikes.Rolls(18, 2, 13), ["Keen Edge"]],
        {},
    ),
    ("fighter resist Gar --magic --damage 9 --d20 1", strikes.resist, ["Gar", "magic", 9, 1], {}),
    ("fighter resist Gar --psionic --damage 3 --d20 2", strikes.resist, ["Gar", "psionic", 3, 2], {}),
    ("fighter repair Gar 'Warded Mail' --points 4", cards.repair, ["Gar", "Warded Mail", 4], {}),
    ("fighter new-day --all", condition.new_day, [[], True], {}),
]


def facts_after(head, rows):
    return [(row.stream, row.kind, row.payload) for row in rows if row.seq > head]


def test_each_option_reaches_its_operation(academy, cadets):
    for line, operation, arguments, options in EVENING:
        head = cadets.log.head
        academy.do(line)
        cadets.do(operation, *arguments, **options)
        assert facts_after(head, academy.rows()) == facts_after(head, cadets.log.rows()), line
