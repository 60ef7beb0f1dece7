// Swaps in sheets that the ledger has already worked out. It computes no number.
const stepper = document.querySelector(".stepper");
const slider = stepper.querySelector("input");
const [back, forward] = stepper.querySelectorAll("button");
const sheet = document.querySelector(".sheet");
const present = [...sheet.childNodes];
const earlier = document.querySelectorAll("template[data-label]");

function show() {
  const past = earlier[slider.valueAsNumber];
  sheet.replaceChildren(...(past ? [past.content.cloneNode(true)] : present));
  sheet.classList.toggle("past", Boolean(past));
  const label = past ? past.dataset.label : "Now";
  stepper.querySelector("output").textContent = label;
  slider.setAttribute("aria-valuetext", label);
  back.disabled = slider.valueAsNumber === 0;
  forward.disabled = !past;
}

for (const button of [back, forward]) {
  button.addEventListener("click", () => {
    slider.valueAsNumber += Number(button.dataset.step);
    show();
  });
}
slider.addEventListener("input", show);
stepper.hidden = false;
show();
