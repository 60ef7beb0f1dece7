"""A command's words as a GM types them in a hurry, put into the form that its help gives."""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import Any, NamedTuple

from typer.core import TyperArgument, TyperOption

from cli.games import EXTENSIONS
from cli.invocation.aliases import option_meant
from ledger.errors import InputError

MOST_WORDS = 2_000
ANY_AMOUNT = "--amount"
UNITS = {f"--{unit}" for game in EXTENSIONS.values() for units in game.amounts.values() for unit in units}
# The options whose name may stand beside their number, as in 500 xp or 3 turns.
COUNTED = {*UNITS, "--turns", "--days", "--dc", "--level", "--price"}
NUMBER = re.compile(r"[-+−(]?[0-9].*")
# Such as 3, 1,200, x3 or 500xp.
BARE_NUMBER = re.compile(r"[x×]?(?P<number>[-+−]?[0-9][0-9,.]*)(?:[x×]|(?P<unit>[a-z]{2,}))?", re.IGNORECASE)
# The options that bare numbers stand for, in order, where a command has them and they are not given.
FOR_BARE_NUMBERS = ("--attack-total", "--d20", "--damage-roll", "--armor-roll", "--d4", "--quantity", "--limit")
# A repeatable option also takes the bare words after it, if they fit the pattern for its kind of value.
LISTS = {
    "NAME": ".*",
    "STAT": ".*",
    "N": "[0-9]+",
    "KEY=N": ".+=.+",
    "NAME=N": ".+=.+",
    "STAT=N": ".+=.+",
    "KIND[=COUNT]": ".+=.+",
}
# What the help calls a name or a text that may have several words.
PHRASES = {"NAME", "ITEM", "ABILITY", "CLASS", "FIELD", "TECH", "SITE", "STASH", "OPERATION", "TITLE", "TEXT", "DATE"}
# The options that take any key, so that --pearls 4 is --amount pearls=4. Only the campaign knows its games' keys.
FOR_ANY_KEY = (ANY_AMOUNT, "--value", "--set")
PREPOSITIONS = ("to", "from", "at", "after", "by", "with", "against", "except", "but", "class")
# Words that say nothing, by the argument or option that a command must have for that to be so.
IDLE_WORDS = {
    "TARGET": ("on", "at"),
    "STORY-DATE": ("to",),
    "DAYS": ("by",),
    "EFFECT": ("for",),
    "SESSION": ("last",),
    "--failed": ("--success", "--succeeded", "--done", "--complete", "success"),
}
AND = ("and", "&")
DAY = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}|today|yesterday|tomorrow|session:[0-9]+")
MODIFIER = re.compile(r"(?P<key>\w+)=?(?P<number>[-+][0-9]+)")


class Piece(NamedTuple):
    """An option with its value, a switch, or a word that stands alone."""

    flag: str | None
    value: str | None


def require_few_words(words: Sequence[str]) -> None:
    if len(words) > MOST_WORDS:
        has = f"A command can have {MOST_WORDS:,} words, and this one has {len(words):,}."
        raise InputError(f"{has} Put text in quotes, or give the rest in another.")


def number_in(word: str) -> str | None:
    found = BARE_NUMBER.fullmatch(word)
    return found["number"] if found and not found["unit"] else None


def called(parameter: TyperArgument | TyperOption) -> str:
    """What the help calls its value."""
    metavar = str(parameter.metavar)
    return (metavar[1:-1] if metavar.startswith("[") else metavar).rstrip(".")


def goes_on_the_list(word: str, option: TyperOption) -> bool:
    """Whether a bare word after this repeatable option is one more of its values."""
    kind = called(option)
    return bool(re.fullmatch(LISTS.get(kind, ""), word)) and not (kind == "NAME" and number_in(word))


class Shorthand:
    def __init__(self, parameters: Sequence[object], words: Sequence[str]) -> None:
        require_few_words(words)
        self._options = {flag: each for each in parameters if isinstance(each, TyperOption) for flag in each.opts}
        self._arguments = [each for each in parameters if isinstance(each, TyperArgument)]
        self._called = [called(each) for each in self._arguments]
        end = words.index("--") if "--" in words else len(words)
        self._pieces, self._literal = self._read(list(words[:end])), list(words[end:])
        # Set if the title comes right after this option's names, and so may be one more name.
        self.list_before_title: Any = None

    def _read(self, words: list[str]) -> list[Piece]:
        pieces, named = [], dict[int, Piece]()
        idle = [word for each in (*self._called, *self._options) for word in IDLE_WORDS.get(each, ())]
        words = [word for at, word in enumerate(words) if word not in idle or self._takes_a_value(words[at - 1])]
        while words:
            if not (word := words.pop(0)).startswith("-") or word == "-" or NUMBER.fullmatch(word):
                pieces.append(Piece(None, word))
                continue
            typed, equals, value = word.partition("=")
            flag = option_meant(typed.lower(), self._options)
            any_key = next((each for each in FOR_ANY_KEY if each in self._options), None)
            is_key = any_key and flag not in self._options and flag.startswith("--")
            if (place := self._argument_called(flag)) is not None and place not in named and (equals or words):
                named[place] = Piece(None, value if equals else words.pop(0))
            elif is_key and NUMBER.fullmatch(value or "".join(words[:1])):
                pieces.append(Piece(any_key, f"{typed[2:]}={value or words.pop(0)}"))
            elif flag not in self._options:
                pieces.append(Piece(word, None))
            elif self._options[flag].is_flag:
                pieces.append(Piece(flag + equals + value, None))
            else:
                pieces.append(Piece(flag, value if equals else words.pop(0) if words else None))
        return self._with_arguments(pieces, named)

    def _takes_a_value(self, flag: str) -> bool:
        option = self._options.get(option_meant(flag, self._options))
        return bool(option and not option.is_flag)

    def _argument_called(self, flag: str) -> int | None:
        """Any argument may be typed as an option: recap --session 2, or give Rope --from Ann --to Bo"""
        names = [f"--{each.lower()}" for each in self._called]
        return names.index(flag) if flag in names and flag not in self._options else None

    def _with_arguments(self, pieces: list[Piece], by_place: dict[int, Piece]) -> list[Piece]:
        for place, piece in sorted(by_place.items()):
            bare = [at for at, each in enumerate(pieces) if not each.flag]
            is_last = place >= min(len(bare), len(self._arguments) - 1)
            pieces.insert(len(pieces) if is_last else bare[place], piece)
        return pieces

    @property
    def bare_words(self) -> list[str]:
        return [str(each.value) for each in self._pieces if not each.flag]

    @property
    def _given(self) -> set[str]:
        return {each.flag for each in self._pieces if each.flag}

    @property
    def _spare(self) -> int:
        """How many bare words there are beyond those that the command needs."""
        return len(self.bare_words) - sum(each.required for each in self._arguments)

    def in_full(self) -> list[str]:
        if not self._literal and all(each.flag in self._options for each in self._pieces if each.flag):
            self._stand_in_for_everyone()
            self._read_prepositions()
            self._read_reason()
            self._read_days()
            self._read_switches()
            self._split_lists()
            self._read_modifiers()
            self._count_foes()
            self._name_units()
            self._continue_lists()
            self._read_pairs()
            self._place_numbers()
            self._fill_the_gap()
            self._join_phrases()
        return [word for piece in self._pieces for word in piece if word is not None] + self._literal

    def _stand_in_for_everyone(self) -> None:
        """buy --all Ration. The command needs a name, which is then passed over."""
        if "--also" in self._options and "--all" in self._given:
            self._pieces.insert(0, Piece(None, "all"))

    def _read_prepositions(self) -> None:
        """deploy Ann to Marsh, and give Rope from Ann to Bo"""
        named = {}
        for index in reversed(range(1, 0 if {"TEXT", "TITLE"} & {*self._called} else len(self._pieces))):
            (flag, word), *rest = self._pieces[index - 1 : index + 1] or [Piece(None, None)]
            if flag or word not in PREPOSITIONS or not rest or (following := rest[0]).flag:
                continue
            if self._takes_a_value(f"--{word}"):
                self._pieces[index - 1 : index + 1] = [Piece(option_meant(f"--{word}", self._options), following.value)]
            elif (place := self._argument_called(f"--{word}")) is not None and place not in named:
                named[place] = following
                del self._pieces[index - 1 : index + 1]
        self._with_arguments(self._pieces, named)

    def _read_reason(self) -> None:
        """award Ann 50 xp for the bell, and sell Ann Pearl for 120"""
        if Piece(None, "for") not in self._pieces[1:-1]:
            return
        at = self._pieces.index(Piece(None, "for"))
        after, numbers = self._pieces[at + 1], [*filter(BARE_NUMBER.fullmatch, self.bare_words)]
        if ANY_AMOUNT in self._options and "--note" in self._options and not after.flag:
            self._pieces[at : at + 2] = [Piece("--note", f"For {after.value}")]
            while self._pieces[at + 1 :] and not self._pieces[at + 1].flag:
                self._pieces[at] = Piece("--note", f"{self._pieces[at].value} {self._pieces.pop(at + 1).value}")
        elif "--price" in self._options and "--quantity" not in self._given and numbers == [after.value]:
            price = [str(each.value) for each in takewhile(lambda each: not each.flag, self._pieces[at + 1 :])]
            self._pieces[at : at + 1 + len(price)] = [Piece("--price", " ".join(price))]

    def _read_days(self) -> None:
        """redate 12 2026-03-07, and sheet Ann on yesterday"""
        flag = next((each for each in ("--on", "--as-of") if each in self._options), None)
        is_free_text = any(each in ("TEXT", "TITLE") or each.endswith("DATE") for each in self._called)
        for index, (own_flag, word) in enumerate(self._pieces if flag and not is_free_text else ()):
            if not own_flag and DAY.fullmatch(str(word)) and self._spare > 0:
                start = index - (self._pieces[index - 1] in (Piece(None, "on"), Piece(None, "to")))
                self._pieces[start : index + 1] = [Piece(flag, word)]
                return

    def _read_switches(self) -> None:
        """retire Ann dead, and recap full. Only the last word can be one, in lower case."""
        last = max((at for at, each in enumerate(self._pieces) if not each.flag), default=None)
        if last is None or self._spare < 1 or {"TEXT", "TITLE", "FILE", "FOLDER"} & {*self._called}:
            return
        option = self._options.get(flag := option_meant(f"--{self._pieces[last].value}", self._options))
        follows_a_text = last and self._pieces[last - 1].flag and self._takes_a_value(str(self._pieces[last - 1].flag))
        # Only the campaign knows whether somebody is called "all".
        if option and option.is_flag and flag != "--all" and not follows_a_text:
            self._pieces[last] = Piece(flag, None)

    def _split_lists(self) -> None:
        """Ann, Bo and Cy"""
        has_list = any(
            each.nargs < 0 and called(each) in ("NAME", "ITEM", "STAT", "TARGET") for each in self._arguments
        )
        pieces, is_listing = [], has_list
        for flag, word in self._pieces:
            if flag and self._takes_a_value(flag):
                is_listing = self._options[flag].multiple and called(self._options[flag]) in ("NAME", "STAT")
            if not (is_listing and word) or " " in word or re.search("[0-9],[0-9]", word) or not word.strip(","):
                pieces.append(Piece(flag, word))
            elif flag or word not in AND:
                pieces += [Piece(flag, each) for each in word.split(",") if each]
        self._pieces = pieces

    def _read_modifiers(self) -> None:
        """effect add Ann Blessed STR+2, or --mod STR +2"""
        for index in reversed(range(1, len(self._pieces))):
            (flag, key), (own_flag, number) = self._pieces[index - 1 : index + 1]
            if flag == "--mod" and not own_flag and MODIFIER.fullmatch(f"{key}{number}") and str(number)[0] in "+-":
                self._pieces[index - 1 : index + 1] = [Piece(flag, f"{key}{number}")]
        for index, (flag, word) in enumerate(self._pieces if "--mod" in self._options else ()):
            is_spare = not flag and self._spare > ("--all" not in self._given)
            if (flag == "--mod" or is_spare) and (found := MODIFIER.fullmatch(str(word))):
                self._pieces[index] = Piece("--mod", f"{found['key']}={found['number']}")

    def _fill_the_gap(self) -> None:
        """arrive --all Reedwatch, and journal ferry. The words cannot be arguments, and one option wants them."""
        missing = [each.opts[0] for each in self._options.values() if each.required and each.opts[0] not in self._given]
        if not self._arguments and "--search" in self._options.keys() - self._given:
            missing = [] if "--limit" in self._options and all(map(number_in, self.bare_words)) else ["--search"]
        elif "--all" not in self._given:
            return
        if len(missing) == 1 and self.bare_words:
            self._pieces = [*(each for each in self._pieces if each.flag), Piece(missing[0], " ".join(self.bare_words))]

    def _count_foes(self) -> None:
        """--foe Goblin 3, or --foe 3 Goblin"""
        for index in reversed(range(1, len(self._pieces))):
            (flag, first), (other_flag, second) = self._pieces[index - 1 : index + 1]
            if flag and not other_flag and called(self._options[flag]) == "KIND[=COUNT]" and "=" not in str(first):
                kind, count = (second, first) if number_in(str(first)) else (first, second)
                if number := number_in(str(count)):
                    self._pieces[index - 1 : index + 1] = [Piece(flag, f"{kind}={number}")]

    def _name_units(self) -> None:
        """500 xp, 500xp or xp 500"""
        index, spare = 0, self._spare
        while index < len(self._pieces):
            for length in (1, 2):
                pieces = self._pieces[index : index + length]
                words = [str(each.value) for each in pieces]
                if spare >= length and not any(each.flag for each in pieces) and (found := self._counted(words)):
                    self._pieces[index : index + length] = [found]
                    spare -= length
                    break
            index += 1

    def _counted(self, words: list[str]) -> Piece | None:
        for number, *beside in (words, words[::-1]):
            found = BARE_NUMBER.fullmatch(number)
            if found and len(units := [*filter(None, [found["unit"]]), *beside]) == 1:
                flag = option_meant(f"--{units[0].lower()}", self._options)
                if flag in COUNTED and flag in self._options:
                    return Piece(flag, found["number"])
        return None

    def _continue_lists(self) -> None:
        """--with Ann Bo"""
        for index in range(1, len(self._pieces)):
            flag, (own_flag, word) = self._pieces[index - 1].flag, self._pieces[index]
            option = self._options.get(flag or "")
            if own_flag or not (option and option.multiple and self._spare > 0 and goes_on_the_list(str(word), option)):
                continue
            is_titled = self._called == ["TITLE"]
            if called(option) == "NAME" and is_titled and len(self.bare_words) == 1:
                self.list_before_title = option
            else:
                self._pieces[index] = Piece(flag, word)

    def _read_pairs(self) -> None:
        """revise Ann str=14, and character add Pip Might=12"""
        any_key = next((each for each in FOR_ANY_KEY if each in self._options), None)
        for index, (flag, word) in enumerate(self._pieces if self._called != ["TEXT"] else ()):
            if not flag and self._spare > 0 and (pair := re.fullmatch(r"(\w+)=([-+]?[0-9][0-9,]*)", str(word))):
                if self._takes_a_value(own := f"--{pair[1].lower()}") and "FIELD=N" not in self._called:
                    self._pieces[index] = Piece(own, pair[2])
                elif any_key:
                    self._pieces[index] = Piece(any_key, word)

    def _place_numbers(self) -> None:
        """rest Ann 3"""
        if any(each.nargs < 0 and called(each) in ("DIE", "ITEM") for each in self._arguments):
            return
        places = [at for at, each in enumerate(self._pieces) if not each.flag and number_in(str(each.value))]
        flags = [each for each in FOR_BARE_NUMBERS if each in self._options and not self._options[each].multiple]
        flags = [each for each in flags if each not in self._given]
        if len(self.bare_words) - len(places) < len(self._arguments):
            # No item is named.
            flags = [each for each in flags if each != "--quantity"]
        if ANY_AMOUNT in self._options and not self._given & {ANY_AMOUNT, *UNITS}:
            flags.append(ANY_AMOUNT)
        if len(places) <= min(len(flags), self._spare):
            for at, flag in zip(places, flags, strict=False):
                self._pieces[at] = Piece(flag, number_in(str(self._pieces[at].value)))

    def _join_phrases(self) -> None:
        """sheet Mira Voss. Only what is left over is joined, and never to words that were put in quotes."""
        count = len(self._arguments)
        if self._called == ["TEXT"] and self._given == {"--secret"}:
            self._pieces.sort(key=lambda each: bool(each.flag))
        lists = [called(each) for each in self._arguments if each.nargs < 0]
        if lists not in ([], ["ITEM"]) or any(each.flag for each in self._pieces[:count]):
            return
        joined, takes_more = self._pieces[:count], False
        if count and len(joined) == count and not lists:
            takes_more = called(self._arguments[-1]) in PHRASES and " " not in str(joined[-1].value)
        for piece in self._pieces[count:]:
            if takes_more and not piece.flag and " " not in str(piece.value):
                joined[-1] = joined[-1]._replace(value=f"{joined[-1].value} {piece.value}")
            else:
                joined.append(piece)
                takes_more = bool(piece.flag) and called(self._options[str(piece.flag)]) in PHRASES
                takes_more &= " " not in str(piece.value)
        self._pieces = joined
