"""A command's words as a GM types them in a hurry, put into the form that its help gives."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from cli.games import EXTENSIONS
from cli.invocation.aliases import option_meant

ANY_AMOUNT = "--amount"
UNITS = {f"--{unit}" for game in EXTENSIONS.values() for units in game.amounts.values() for unit in units}
NUMBER = re.compile(r"[-+−(]?[0-9].*")
# Such as 3, 1,200, x3 or 500xp.
BARE_NUMBER = re.compile(r"[x×]?(?P<number>[-+−]?[0-9][0-9,.]*)(?:[x×]|(?P<unit>[a-z]{2,}))?", re.IGNORECASE)
# The options that bare numbers stand for, in order, where a command has them and they are not given.
FOR_BARE_NUMBERS = ("--attack-total", "--d20", "--damage-roll", "--armor-roll", "--d4", "--quantity", "--limit")
# By what the help calls the value of a repeatable option: the words after it that are more such values.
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
PHRASES = {"NAME", "ITEM", "ABILITY", "TECH", "SITE", "STASH", "OPERATION", "TITLE", "TEXT", "DICE", "DATE"}
# The options that take any key, so that --pearls 4 is --amount pearls=4. Only the campaign knows its games' keys.
FOR_ANY_KEY = (ANY_AMOUNT, "--value")
PREPOSITIONS = ("to", "at", "after", "by", "with", "against", "except")
# By what the help calls an argument: the words beside it that say nothing.
IDLE_WORDS = {"DAYS": ("day", "days"), "TARGET": ("on", "at")}
MODIFIER = re.compile(r"(?P<key>\w+)=?(?P<number>[-+][0-9]+)")


class Piece(NamedTuple):
    """An option with its value, a switch, or a word that stands alone."""

    flag: str | None
    value: str | None


def number_in(word: str) -> str | None:
    found = BARE_NUMBER.fullmatch(word)
    return found["number"] if found and not found["unit"] else None


def _called(parameter: Any) -> str:
    """What the help calls its value."""
    metavar = str(parameter.metavar)
    return (metavar[1:-1] if metavar.startswith("[") else metavar).rstrip(".")


def goes_on_the_list(word: str, option: Any) -> bool:
    """Whether a bare word after this repeatable option is one more of its values."""
    kind = _called(option)
    return bool(re.fullmatch(LISTS.get(kind, ""), word)) and not (kind == "NAME" and number_in(word))


class Shorthand:
    def __init__(self, parameters: Sequence[Any], words: Sequence[str]) -> None:
        self._options = {flag: each for each in parameters if each.param_type_name == "option" for flag in each.opts}
        self._arguments = [each for each in parameters if each.param_type_name == "argument"]
        end = words.index("--") if "--" in words else len(words)
        self._pieces, self._literal = self._read(list(words[:end])), list(words[end:])
        # The option whose list the title follows, so that it may be one more name instead.
        self.list_before_title: Any = None

    def _read(self, words: list[str]) -> list[Piece]:
        pieces, named = [], []
        while words:
            if not (word := words.pop(0)).startswith("-") or word == "-" or NUMBER.fullmatch(word):
                pieces.append(Piece(None, word))
                continue
            typed, equals, value = word.partition("=")
            flag = option_meant(typed.lower(), self._options)
            any_key = next((each for each in FOR_ANY_KEY if each in self._options), None)
            is_key = any_key and flag not in self._options and flag.startswith("--")
            if flag not in self._options and self._is_last_argument(flag) and (equals or words):
                named.append(Piece(None, value if equals else words.pop(0)))
            elif is_key and NUMBER.fullmatch(value or "".join(words[:1])):
                pieces.append(Piece(any_key, f"{typed[2:]}={value or words.pop(0)}"))
            elif flag not in self._options:
                pieces.append(Piece(word, None))
            elif self._options[flag].is_flag:
                pieces.append(Piece(flag + equals + value, None))
            else:
                pieces.append(Piece(flag, value if equals else words.pop(0) if words else None))
        return pieces + named

    def _is_last_argument(self, flag: str) -> bool:
        """recap --session 2"""
        return any(flag == f"--{_called(each).lower()}" for each in self._arguments[-1:])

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
            self._read_prepositions()
            self._read_modifiers()
            self._count_foes()
            self._name_units()
            self._continue_lists()
            self._place_numbers()
            self._fill_the_gap()
            self._join_phrases()
        return [word for piece in self._pieces for word in piece if word is not None] + self._literal

    def _read_prepositions(self) -> None:
        """deploy Ann to Marsh, give Ann 5 to Bo, and clock pass 2 days"""
        called = [_called(each) for each in self._arguments]
        if {"TEXT", "TITLE"} & set(called):
            return
        idle = [word for each in called for word in IDLE_WORDS.get(each, ())]
        self._pieces = [each for each in self._pieces if each.flag or each.value not in idle]
        for index in reversed(range(1, len(self._pieces))):
            (flag, word), following = self._pieces[index - 1 : index + 1]
            if flag or following.flag or word not in PREPOSITIONS:
                continue
            if (meant := option_meant(f"--{word}", self._options)) in self._options:
                self._pieces[index - 1 : index + 1] = [Piece(meant, following.value)]
            elif word.upper() in called and not any(each.flag for each in self._pieces[:1]):
                del self._pieces[index - 1 : index + 1]
                self._pieces.insert(called.index(word.upper()), following)
                return

    def _read_modifiers(self) -> None:
        """effect add Ann Blessed STR+2"""
        for index, (flag, word) in enumerate(self._pieces if "--mod" in self._options else ()):
            is_spare = not flag and self._spare > ("--all" not in self._given)
            if (flag == "--mod" or is_spare) and (found := MODIFIER.fullmatch(str(word))):
                self._pieces[index] = Piece("--mod", f"{found['key']}={found['number']}")

    def _fill_the_gap(self) -> None:
        """arrive --all Reedwatch, and journal ferry. The words cannot be arguments, and one option wants them."""
        missing = [each.opts[0] for each in self._options.values() if each.required and each.opts[0] not in self._given]
        if not self._arguments and "--search" in self._options.keys() - self._given:
            missing = ["--search"]
        elif "--all" not in self._given:
            return
        if len(missing) == 1 and self.bare_words:
            self._pieces = [*(each for each in self._pieces if each.flag), Piece(missing[0], " ".join(self.bare_words))]

    def _count_foes(self) -> None:
        """--foe Goblin 3, or --foe 3 Goblin"""
        for index in reversed(range(1, len(self._pieces))):
            (flag, first), (other_flag, second) = self._pieces[index - 1 : index + 1]
            if flag and not other_flag and _called(self._options[flag]) == "KIND[=COUNT]" and "=" not in str(first):
                kind, count = (second, first) if number_in(str(first)) else (first, second)
                if number := number_in(str(count)):
                    self._pieces[index - 1 : index + 1] = [Piece(flag, f"{kind}={number}")]

    def _name_units(self) -> None:
        """500 xp, or 500xp"""
        for index in reversed(range(len(self._pieces))):
            for length in (2, 1):
                pieces = self._pieces[index : index + length]
                if any(each.flag for each in pieces) or self._spare < len(pieces):
                    continue
                found = BARE_NUMBER.fullmatch(str(pieces[0].value))
                units = [each for each in (found and found["unit"], *(each.value for each in pieces[1:])) if each]
                if found and len(units) == 1:
                    flag = option_meant(f"--{units[0].lower()}", self._options)
                    if flag in UNITS and flag in self._options:
                        self._pieces[index : index + length] = [Piece(flag, found["number"])]

    def _continue_lists(self) -> None:
        """--with Ann Bo"""
        for index in range(1, len(self._pieces)):
            flag, (own_flag, word) = self._pieces[index - 1].flag, self._pieces[index]
            option = self._options.get(flag or "")
            if own_flag or not (option and option.multiple and self._spare > 0 and goes_on_the_list(str(word), option)):
                continue
            is_titled = [_called(each) for each in self._arguments] == ["TITLE"]
            if _called(option) == "NAME" and is_titled and len(self.bare_words) == 1:
                self.list_before_title = option
            else:
                self._pieces[index] = Piece(flag, word)

    def _place_numbers(self) -> None:
        """rest Ann 3"""
        if any(each.nargs < 0 and _called(each) in ("DIE", "ITEM") for each in self._arguments):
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
        lists = [_called(each) for each in self._arguments if each.nargs < 0]
        if lists not in ([], ["ITEM"]) or any(each.flag for each in self._pieces[:count]):
            return
        joined, takes_more = self._pieces[:count], False
        if count and len(joined) == count and not lists:
            takes_more = _called(self._arguments[-1]) in PHRASES and " " not in str(joined[-1].value)
        for piece in self._pieces[count:]:
            if takes_more and not piece.flag and " " not in str(piece.value):
                joined[-1] = joined[-1]._replace(value=f"{joined[-1].value} {piece.value}")
            else:
                joined.append(piece)
                takes_more = bool(piece.flag) and _called(self._options[str(piece.flag)]) in PHRASES
                takes_more &= " " not in str(piece.value)
        self._pieces = joined
