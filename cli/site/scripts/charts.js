// Picks out one part of a chart, from its label or by a tap on the part itself.
for (const figure of document.querySelectorAll(".figure:has(.legend)")) {
  const readout = figure.querySelector(".readout");
  const invitation = readout.textContent;

  figure.addEventListener("click", ({ target }) => {
    const chosen = target.closest("[data-part]");
    if (!chosen) return;
    const part = chosen.classList.contains("picked") ? null : chosen.dataset.part;
    figure.classList.toggle("picking", part !== null);
    readout.textContent = invitation;
    for (const each of figure.querySelectorAll("[data-part]")) {
      const isPicked = each.classList.toggle("picked", each.dataset.part === part);
      if (each.matches("button")) {
        each.setAttribute("aria-pressed", isPicked);
        if (isPicked) readout.textContent = each.dataset.readout ?? each.textContent;
      } else if (isPicked) {
        // What comes last is drawn on top.
        each.parentNode.append(each);
      }
    }
  });
}
