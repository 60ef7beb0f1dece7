// Searching a history, the journal or the Armory, and going to a line of it.
for (const form of document.querySelectorAll(".search")) {
  const section = form.parentElement;
  const folds = [...section.querySelectorAll("details")].map((fold) => ({ fold, startsOpen: fold.open }));

  // Our own labels are not searched.
  const textsOf = (line) => {
    const walker = document.createTreeWalker(line, NodeFilter.SHOW_TEXT), texts = [];
    while (walker.nextNode()) if (!walker.currentNode.parentElement.closest(".tag, .label")) texts.push(walker.currentNode);
    return texts;
  };
  const lines = [...section.querySelectorAll("[data-kinds]")].map((line) => ({
    line,
    kinds: line.dataset.kinds.split("|"),
    texts: textsOf(line).map((text) => text.data),
  }));

  const marked = (text) => Object.assign(document.createElement("mark"), { textContent: text });
  const markHits = (line, search) => {
    for (const text of textsOf(line)) {
      const pieces = search.split(text.data);
      if (pieces.length > 1) text.replaceWith(...pieces.map((piece, index) => (index % 2 ? marked(piece) : piece)));
    }
  };

  const filter = () => {
    const search = searchFor(form.elements.words.value);
    const kind = form.elements.kind.value;
    const isAsked = Boolean(!search.isEmpty || kind);
    for (const mark of section.querySelectorAll("mark")) mark.replaceWith(mark.textContent);
    section.normalize();
    for (const { line, kinds, texts } of lines) {
      line.hidden = !((!kind || kinds.includes(kind)) && search.finds(texts));
      if (!line.hidden && !search.isEmpty) markHits(line, search);
    }
    for (const group of section.querySelectorAll(".group")) {
      group.hidden = !group.querySelector("[data-kinds]:not([hidden])");
    }
    for (const { fold, startsOpen } of folds) fold.open = isAsked || startsOpen;
    const found = lines.filter(({ line }) => !line.hidden).length;
    form.querySelector("p").textContent = isAsked ? `Found ${found.toLocaleString("en")} of ${lines.length.toLocaleString("en")}.` : "";
  };

  form.addEventListener("input", filter);
  form.addEventListener("submit", (event) => event.preventDefault());
  form.hidden = false;

  const reach = (target) => {
    if (target.hidden) {
      form.reset();
      filter();
    }
    for (const { fold } of folds) fold.open ||= fold.contains(target);
    target.tabIndex = -1;
    target.focus({ preventScroll: true });
    target.scrollIntoView({ block: target.matches("li") ? "center" : "start" });
  };

  // Not every browser opens a fold for a link from another page. A reader who comes back has their own place.
  if (!history.state) addEventListener("load", () => section.querySelectorAll("li:target").forEach(reach));

  // The address already holds the session that the sheet shows, so a link within the page leaves it as it is.
  addEventListener("click", (event) => {
    const link = event.target.closest("a[href^='#']");
    if (!link) return;
    event.preventDefault();
    history.pushState(null, "");
    reach(document.querySelector(link.hash));
  });
}
