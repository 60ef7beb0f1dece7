// Swaps in sheets that the ledger has already worked out, and keeps the place in the address. It computes no number.
for (const stepper of document.querySelectorAll(".stepper")) {
  const slider = stepper.querySelector("input");
  const sheet = document.querySelector(".sheet");
  const dateline = document.querySelector(".dateline span");
  const now = document.createElement("template");
  now.innerHTML = sheet.innerHTML;
  Object.assign(now.dataset, { place: "now", label: "Now", dateline: dateline.textContent });
  const stops = [...document.querySelectorAll("template[data-place]"), now];
  // The page holds each fact once. Any other sheet that has the same fact points to it.
  const everyFact = stops.flatMap((stop) => [...stop.content.querySelectorAll("[data-fact]")]);
  const facts = new Map(everyFact.map((fact) => [fact.dataset.fact, fact]));

  const show = (index) => {
    const { place, label, dateline: date } = stops[index].dataset;
    const focused = sheet.contains(document.activeElement) && document.activeElement.closest("[data-field]")?.dataset.field;
    sheet.replaceChildren(stops.slice(index).find((stop) => stop.content.hasChildNodes()).content.cloneNode(true));
    for (const same of sheet.querySelectorAll("[data-same]")) same.replaceWith(facts.get(same.dataset.same).cloneNode(true));
    sheet.classList.toggle("past", stops[index] !== now);
    for (const each of document.querySelectorAll("[data-places]")) each.hidden = !each.dataset.places.split(" ").includes(place);
    if (focused) (sheet.querySelector(`[data-field="${CSS.escape(focused)}"] button`) ?? slider).focus();
    slider.valueAsNumber = index;
    slider.setAttribute("aria-valuetext", label);
    stepper.querySelector("output").textContent = label;
    dateline.textContent = date;
    // Not `disabled`, which would drop the focus at either end.
    for (const button of stepper.querySelectorAll("button")) {
      button.setAttribute("aria-disabled", !stops[index + Number(button.dataset.step)]);
    }
  };

  const addressed = () => {
    const index = stops.findIndex((stop) => `#${stop.dataset.place}` === location.hash);
    return index < 0 ? stops.length - 1 : index;
  };

  const go = (index) => {
    if (!stops[index]) return;
    show(index);
    // In place of the last address, so that Back leaves the page.
    history.replaceState(history.state, "", `#${stops[index].dataset.place}`);
  };

  for (const button of stepper.querySelectorAll("button")) {
    button.addEventListener("click", () => go(slider.valueAsNumber + Number(button.dataset.step)));
  }
  slider.addEventListener("input", () => show(slider.valueAsNumber));
  slider.addEventListener("change", () => go(slider.valueAsNumber));
  addEventListener("hashchange", () => addressed() === slider.valueAsNumber || show(addressed()));
  stepper.hidden = false;
  show(addressed());
}
