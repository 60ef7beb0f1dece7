"""A small, slow Academy, written from the rulebook. It shares no code with the ledger."""

from dataclasses import dataclass, field

PRICES = {"Ox Charm": 400, "Ration": 5}
UNWAIVABLE = {"level-sequence", "not-owned"}


@dataclass
class Sheet:
    level: int = 1
    xp: int = 0
    jp: int = 100
    credits: int = 1000
    class_credits: int = 0
    class_levels: int = 1
    trained: int = 0
    deployed: bool = False
    at_site: bool = True
    items: dict = field(default_factory=lambda: dict.fromkeys(PRICES, 0))
    charmed: bool = False
    blessing: tuple = (0, 0)

    def strength(self, day):
        bonus, last_day = self.blessing
        return 12 + self.trained + 3 * self.charmed + (bonus if day <= last_day else 0)


@dataclass(frozen=True)
class Fact:
    seq: int
    day: int
    # The number of the entry whose place it has: its own, unless it replaces one.
    place: int
    who: str
    what: tuple
    partner: int = 0


def standing(facts, voided):
    latest = {fact.place: fact for fact in facts if fact.seq not in voided}
    return sorted(latest.values(), key=lambda fact: (fact.day, fact.place))


def play(facts, names):
    """Returns the sheets, the house rules, and each (entry, rule) that was broken."""
    sheets, rules, broken = {name: Sheet() for name in names}, {"xp_per_level": 1000, "level_cap": 99}, set()
    for fact in facts:
        if fact.what[0] == "rule":
            rules[fact.what[1]] = fact.what[2]
        else:
            broken |= {(fact.seq, rule) for rule in step(sheets[fact.who], fact.what, rules)}
    return sheets, rules, broken


def step(sheet, what, rules):
    def change(unit, amount):
        setattr(sheet, unit, max(0, (wanted := getattr(sheet, unit) + amount)))
        return [f"not-enough-{unit}"] * (wanted < 0)

    def part_with(item):
        had, sheet.items[item] = sheet.items[item], max(0, sheet.items[item] - 1)
        sheet.charmed &= sheet.items["Ox Charm"] > 0
        return ["not-owned"] * (not had)

    def in_training():
        return ["mid-operation"] * sheet.deployed + ["training-site"] * (not sheet.at_site)

    match what:
        case "award", unit, amount:
            yield from change(unit, amount)
        case "spend", unit, amount:
            yield from change(unit, -amount)
        case ("deploy",):
            yield from ["already-deployed"] * sheet.deployed
            sheet.deployed, sheet.at_site = True, False
        case "arrive", is_stopover:
            sheet.deployed, sheet.at_site = sheet.deployed and is_stopover, True
        case "level-up", level, cost:
            yield from in_training() + change("xp", -cost)
            yield from ["level-sequence"] * (level != sheet.level + 1) + ["level-cap"] * (level > rules["level_cap"])
            sheet.level += 1
            sheet.jp += level * 1000
            sheet.class_credits += 2
        case ("train",):
            yield from in_training() + ["no-class-credits"] * (not sheet.class_credits)
            sheet.class_credits, sheet.trained = max(0, sheet.class_credits - 1), sheet.trained + 1
        case ("certify",):
            yield from in_training() + ["one-class-level"] * (sheet.class_levels >= sheet.level)
            sheet.class_levels += 1
        case "buy", item:
            yield from change("credits", -PRICES[item])
            sheet.items[item] += 1
        case "sell", item:
            yield from part_with(item) + change("credits", PRICES[item] // 2)
        case "give", item:
            yield from part_with(item)
        case "receive", item:
            sheet.items[item] += 1
        case ("equip",):
            yield from ["not-owned"] * (not sheet.items["Ox Charm"]) + ["already-equipped"] * sheet.charmed
            sheet.charmed = True
        case "bless", bonus, last_day:
            sheet.blessing = bonus, last_day
