// Searching a history, the journal or the Armory, and going to a line of it.
for (const form of document.querySelectorAll(".search")) {
  const plain = (text) => text.normalize("NFKD").replace(/[\p{M}\p{Cf}]|(?<=\d),(?=\d)/gu, "").replaceAll("’", "'").toLowerCase();
  const section = form.parentElement;
  const captions = (part) => (part ? `${part.querySelector(":scope > .caption")?.textContent ?? ""} ${captions(part.parentElement.closest(".group"))}` : "");
  const folds = [...section.querySelectorAll("details")].map((fold) => ({ fold, startsOpen: fold.open }));
  const lines = [...section.querySelectorAll("[data-kinds]")].map((line) => ({
    line,
    kinds: line.dataset.kinds.split("|"),
    text: plain(`${line.textContent} ${captions(line)}`),
  }));

  const filter = () => {
    const words = plain(form.elements.words.value).split(/\s+/).filter(Boolean);
    const kind = form.elements.kind.value;
    const isAsked = Boolean(words.length || kind);
    for (const { line, kinds, text } of lines) {
      line.hidden = !((!kind || kinds.includes(kind)) && words.every((word) => text.includes(word)));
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

  // Not every browser opens a fold for a link from another page.
  addEventListener("load", () => section.querySelectorAll("li:target").forEach(reach));

  // The address already holds the session that the sheet shows, so a link within the page leaves it as it is.
  addEventListener("click", (event) => {
    const link = event.target.closest("a[href^='#']");
    if (!link) return;
    event.preventDefault();
    history.pushState(null, "");
    reach(document.querySelector(link.hash));
  });
}
