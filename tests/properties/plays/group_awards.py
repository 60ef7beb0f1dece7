"""An award to several is a deed for each."""

from dataclasses import replace

from tests.properties.kinds.act import flags
from tests.properties.kinds.counters import Award
from tests.properties.model.book import Version, own_place
from tests.properties.plays.corrections import amended_version, next_version, shares_of
from tests.properties.plays.recording import some_slot


def _some_award(table, luck):
    """Returns its line, each share, and whether they divide a total."""
    award, party = Award.draw(luck, table.game), table.game.party
    names = party if luck.one_in(2) else sorted(luck.sample(party, 2))
    is_split = award.amount > 0 and luck.one_in(3)
    amount = award.amount // len(names) if is_split else award.amount
    line = f"award {'--all' if names == party else ' '.join(names)}{flags(award.options() | {'split': is_split})}"
    return line, [replace(award, who=name, amount=amount) for name in names], is_split


def _some_share(table, luck):
    return luck.mark(mark for mark in table.book.marks if isinstance(mark, Version) and type(mark.act) is Award)


def award_a_group(table, luck):
    (line, awards, is_split), (when, slot) = _some_award(table, luck), some_slot(table, luck)
    first = table.book.next_number
    shares = [
        Version(deed, award, slot._replace(place=(*slot.place[:-2], *own_place(deed))), None, first, is_split)
        for deed, award in enumerate(awards, first)
    ]
    return table.attempt(line + when, shares, ruled=luck.one_in(6))


def replace_shares(table, luck):
    """Whoever has no share is added. If that is everyone named, the first takes over the deed pointed at."""
    if not (mark := _some_share(table, luck)):
        return None
    book, (line, awards, is_split) = table.book, _some_award(table, luck)
    deeds = shares_of(book, mark)
    if not any(award.who in deeds for award in awards):
        deeds[awards[0].who] = mark.deed
    shares = [
        next_version(book, deeds[award.who], award)
        if award.who in deeds
        else Version(number, award, book.slots[mark.deed], group=mark.group)
        for number, award in enumerate(awards, book.next_number)
    ]
    shares = [replace(share, is_split=is_split) for share in shares]
    return table.attempt(f"{line} --replace {luck.entry(mark)}", shares, ruled=luck.one_in(6))


def amend_shares(table, luck):
    """Every share that stands changes, unless a name is given. A split is amended by its total."""
    book = table.book
    if not (mark := _some_share(table, luck)) or mark.deed not in book.versions:
        return None
    shares = [book.versions[deed] for deed in shares_of(book, mark).values() if deed in book.versions]
    if len({(share.act.counter, share.is_split) for share in shares}) > 1:
        return None
    counter, is_split, name = shares[0].act.counter, shares[0].is_split, ""
    amount = each = luck.choice([11, 1300, 2500])
    if luck.one_in(3):
        shares = [luck.choice(shares)]
        name = f" {shares[0].act.who}"
    elif is_split:
        each //= len(shares)
    if any(share.act.amount == each for share in shares):
        return None
    versions = [amended_version(book, share.deed, replace(share.act, amount=each)) for share in shares]
    return table.attempt(f"amend {luck.entry(mark)}{name} --{counter} {amount}", versions, ruled=luck.one_in(6))
