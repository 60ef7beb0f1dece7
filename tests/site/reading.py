"""What a reader would see on a page. The scripts are the same for any browser."""

import io

from axe_playwright_python.sync_playwright import Axe
from pypdf import PdfReader

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True}

UNFOLD = "document.querySelectorAll('details').forEach(fold => { fold.open = true })"

# Ordinary words that are split between lines, and any scrolling sideways.
MISFITS = r"""(() => {
  const root = document.documentElement, range = document.createRange();
  const found = root.scrollWidth > root.clientWidth ? [`${root.scrollWidth} pixels wide`] : [];
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    for (const word of texts.currentNode.data.matchAll(/(?<!\p{L})\p{L}{2,14}(?!\p{L})|\d[\d,]*\d/gu)) {
      range.setStart(texts.currentNode, word.index);
      range.setEnd(texts.currentNode, word.index + word[0].length);
      if (new Set([...range.getClientRects()].map(box => Math.round(box.top))).size > 1) found.push(word[0]);
    }
  }
  return found;
})()"""

# What can be tapped and is under 24 pixels either way. A chart's lines and bands each have a button as well.
SMALL_TARGETS = """[...document.querySelectorAll("a, button, summary, input, select, .milestone rect")].filter(each => {
  const { width, height } = each.getBoundingClientRect();
  return each.checkVisibility() && Math.min(width, height) < 23.99;
}).map(each => each.outerHTML)"""

# The given words of an element, in the order in which they stand from left to right.
LEFT_TO_RIGHT = """(element, words) => {
  const left = word => {
    const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT), range = document.createRange();
    while (texts.nextNode() && !texts.currentNode.data.includes(word));
    const start = texts.currentNode.data.indexOf(word);
    range.setStart(texts.currentNode, start);
    range.setEnd(texts.currentNode, start + word.length);
    return range.getBoundingClientRect().left;
  };
  return words.toSorted((one, other) => left(one) - left(other));
}"""


def fact(page, field):
    return page.locator(f'[data-field="{field}"] > .fact')


def value(page, field):
    return fact(page, field).locator("b").inner_text()


def height(page):
    return page.evaluate("document.documentElement.scrollHeight")


def findings(page):
    # Preloading would have axe fetch the stylesheet, which a page on disk may not.
    violations = Axe().run(page, options={"resultTypes": ["violations"], "preload": False}).response["violations"]
    return [(each["id"], each["nodes"][0]["html"]) for each in violations if each["impact"] != "minor"]


def printed(page, paper="A4"):
    return [" ".join(each.extract_text().split()) for each in PdfReader(io.BytesIO(page.pdf(format=paper))).pages]


def everything_in(folder):
    return "\n".join(f"{path.name}\n{path.read_text()}" for path in folder.iterdir())
