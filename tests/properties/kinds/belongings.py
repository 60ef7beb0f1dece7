"""Trade, gifts and gear, in any game that has money and items."""

from dataclasses import dataclass, replace

from tests.properties.kinds.act import Act


@dataclass(frozen=True)
class Buy(Act):
    who: str
    item: str
    quantity: int
    price: int | None
    command, amendable = "buy", ("quantity", "price")

    @classmethod
    def draw(cls, luck, game):
        price = luck.choice([None, None, 2, 30])
        return cls(luck.choice(game.party), luck.choice(list(game.prices)), luck.choice([1, 1, 2]), price)

    def arguments(self):
        return self.who, self.item

    def options(self):
        return {"quantity": self.quantity, "price": self.price}

    def play(self, world):
        world[self.who].items[self.item] += self.quantity
        price = self.price or world.game.prices[self.item]
        return world[self.who].gain(world.game.money, -price * self.quantity)


class Sell(Buy):
    command = "sell"

    def play(self, world):
        price = self.price or world.game.prices[self.item] // 2
        world[self.who].gain(world.game.money, price * self.quantity)
        return world[self.who].part_with(self.item, self.quantity)


@dataclass(frozen=True)
class Gift(Act):
    who: str
    to: str
    money: str
    amount: int | None
    item: str | None = None
    quantity: int | None = None
    command, only_passes_things_on = "give", True

    @classmethod
    def draw(cls, luck, game):
        gift = cls(*luck.sample(game.party, 2), game.money, luck.choice(game.costs[game.money]))
        if luck.random() < 0.6:
            return gift
        item, quantity = luck.choice(list(game.prices)), luck.choice([1, 1, 2])
        return replace(gift, amount=luck.choice([None, gift.amount]), item=item, quantity=quantity)

    @property
    def amendable(self):
        return ("amount", "quantity") if self.item else ("amount",)

    @property
    def parties(self):
        return self.who, self.to

    def arguments(self):
        return filter(None, (self.who, self.to, self.item))

    def options(self):
        return {self.money: self.amount, "quantity": self.quantity}

    def ruled(self, world):
        """A ruling lets through only what the giver has."""
        return replace(self, amount=self.amount and min(self.amount, world[self.who].counters[self.money]))

    def play(self, world):
        giver, receiver = world[self.who], world[self.to]
        if self.item:
            yield from giver.part_with(self.item, self.quantity)
            receiver.items[self.item] += self.quantity
        if self.amount:
            yield from giver.gain(self.money, -self.amount)
            receiver.gain(self.money, self.amount)


@dataclass(frozen=True)
class Equip(Act):
    who: str
    item: str
    command = "equip"

    @classmethod
    def draw(cls, luck, game):
        return cls(luck.choice(game.party), luck.choice(game.gear))

    def arguments(self):
        return self.who, self.item

    def play(self, world):
        sheet = world[self.who]
        yield from sheet.breaks("not-owned", not sheet.items[self.item])
        yield from sheet.breaks("already-equipped", self.item in sheet.equipped)
        sheet.equipped.add(self.item)
