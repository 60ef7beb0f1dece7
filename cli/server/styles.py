"""A page's inline styles as a stylesheet of its own, since the content security policy allows only files."""

import re
from collections import OrderedDict
from hashlib import sha256
from threading import Lock

# Whatever a person typed has its quotes escaped, so this matches only our own attributes.
INLINE = re.compile(r' style="([^"]*)"')
# What differs each time that a page is drawn: the key of a form, and a level-up tried with random dice.
BY_CHANCE = re.compile(r'name="key" value="[^"]*"|id="level-up-verdict".*?class="before"', re.DOTALL)
MOST_KEPT = 2000


class Stylesheets:
    def __init__(self) -> None:
        self._by_name: OrderedDict[str, str] = OrderedDict()
        self._lock = Lock()

    def taken_out_of(self, page: str) -> tuple[str, str]:
        """Returns the page and its stylesheet. The link to the stylesheet tells a script whether the page changed."""
        styles = sorted(set(INLINE.findall(page)))
        sheet = "\n".join(f'[data-style="{each}"] {{ {each} }}' for each in styles)
        edition = _digest(BY_CHANCE.sub("", page))
        link = f'<link rel="stylesheet" href="{_name_of(sheet)}" data-own="{edition}">\n</head>'
        return INLINE.sub(r' data-style="\1"', page).replace("</head>", link, 1), sheet

    def keep(self, sheet: str) -> None:
        with self._lock:
            self._by_name[name := _name_of(sheet)] = sheet
            self._by_name.move_to_end(name)
            if len(self._by_name) > MOST_KEPT:
                self._by_name.popitem(last=False)

    def get(self, name: str) -> str | None:
        return self._by_name.get(name)


def _name_of(sheet: str) -> str:
    return f"page-{_digest(sheet)}.css"


def _digest(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()[:20]
