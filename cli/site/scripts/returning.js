// Keeps the search and the open folds in the browser's history, so that Back returns to the page as it was left.
{
  const form = document.querySelector(".search");
  const fields = [...(form?.elements ?? [])];
  const folds = [...document.querySelectorAll("details")];

  const remember = () => {
    const state = { values: fields.map((field) => field.value), open: folds.map((fold) => fold.open) };
    // One search opens many folds, and a browser limits how often a page may write to its history.
    if (JSON.stringify(state) !== JSON.stringify(history.state)) history.replaceState(state, "");
  };

  const restore = () => {
    if (!history.state) return;
    const { values, open } = history.state;
    if (fields.some((field, index) => field.value !== values[index])) {
      fields.forEach((field, index) => (field.value = values[index] ?? ""));
      form.dispatchEvent(new Event("input"));
    }
    folds.forEach((fold, index) => (fold.open = open[index] ?? fold.open));
  };

  restore();
  addEventListener("popstate", restore);
  addEventListener("pageshow", ({ persisted }) => persisted && restore());
  addEventListener("input", remember);
  addEventListener("toggle", remember, true);
  // A link within the page starts a new entry of the history.
  addEventListener("click", remember);
}
