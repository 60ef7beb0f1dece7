// Steppers, points, totals, and the lines for a chat. It only adds up: every rule is left to the ledger.
const enliven = (root) => {
  const number = (amount) => amount.toLocaleString("en");

  for (const input of root.querySelectorAll("[data-stepped]")) {
    const stepped = Object.assign(document.createElement("span"), { className: "stepped" });
    const button = (sign, word, by) => {
      const made = Object.assign(document.createElement("button"), { type: "button", textContent: sign, tabIndex: -1 });
      made.setAttribute("aria-label", `${word} ${input.dataset.stepped}`);
      made.addEventListener("click", () => {
        input.value = Math.min(input.max || Infinity, Math.max(input.min || -Infinity, Number(input.value) + by));
        input.dispatchEvent(new Event("input", { bubbles: true }));
      });
      return made;
    };
    input.replaceWith(stepped);
    stepped.append(button("−", "Less", -1), input, button("+", "More", 1));
  }

  const countPoints = (scores) => {
    const left = [...scores.querySelectorAll("input")].reduce((sum, each) => sum - each.value, Number(scores.dataset.points));
    const output = scores.querySelector("output");
    output.textContent = left < 0 ? `${number(-left)} too many` : `${number(left)} left`;
    output.classList.toggle("over", left < 0);
  };

  // Given each coin and its worth, the largest first.
  const inCoins = (amount, coins) => {
    const counts = coins.map(([coin, worth]) => [Math.floor(amount / worth), coin, (amount %= worth)]);
    return counts.filter(([count]) => count).map(([count, coin]) => `${number(count)} ${coin}`).join(" ") || `${number(amount)} ${coins.at(-1)?.[0] ?? ""}`.trim();
  };

  const addUp = (form) => {
    const spent = new Map();
    for (const ware of form.querySelectorAll("[data-price]")) {
      const input = ware.querySelector("input");
      const count = Math.max(0, Number(input.type === "checkbox" ? input.checked : input.value));
      ware.classList.toggle("taken", count > 0);
      spent.set(ware.dataset.in, (spent.get(ware.dataset.in) ?? 0) + count * ware.dataset.price);
    }
    for (const total of form.querySelectorAll("[data-unit]")) {
      const cost = spent.get(total.dataset.unit) ?? 0, left = total.dataset.has - cost;
      const shown = (amount) => inCoins(amount, JSON.parse(total.dataset.coins));
      total.querySelector("b").textContent = shown(cost);
      total.querySelector("small").textContent = left < 0 ? `${shown(-left)} short` : `${shown(left)} left`;
      total.classList.toggle("over", left < 0);
    }
  };

  // As `lines_of_form` does on the server.
  const linesOf = (form) => {
    const lines = [], argument = (text) => (text.startsWith("-") ? ` ${text}` : text);
    let pattern = [], line = [];
    for (const [name, typed] of new FormData(form)) {
      const [, role, ...others] = name.split(" "), rest = others.join(" "), value = typed.trim();
      if (role === "line") lines.push((line = JSON.parse(value)));
      else if (role === "each") pattern = JSON.parse(value);
      else if (role === "count" && !Number(value)) line = [];
      else if (role === "count" || role === "pick") {
        const gaps = [rest, value].filter(Boolean).map(argument);
        lines.push((line = pattern.map((word) => word ?? gaps.shift())));
      } else if (role === "switch") line.push(value);
      else if (value) line.push(...(role === "word" ? [argument(value)] : [role, rest + value]));
    }
    const quoted = (word) => (/^[\p{L}\p{N}_.,=/-]+$/u.test(word) ? word : `"${word.replace(/\s+/g, " ").replace(/\\$/, "\\ ").replaceAll('"', '\\"')}"`);
    return lines.map((words) => words.map(quoted).join(" ").replace(/`{3,}/g, "``"));
  };

  for (const form of root.querySelectorAll(".asking")) {
    const chat = form.querySelector(".for-chat textarea"), status = form.querySelector(".for-chat [role=status]");
    const refresh = () => {
      form.querySelectorAll("[data-points]").forEach(countPoints);
      addUp(form);
      if (!chat) return;
      const lines = linesOf(form);
      // A fence keeps a chat from changing the quotes and dashes.
      chat.value = lines.length ? ["```", ...lines, "```"].join("\n") : "";
      status.textContent = "";
    };
    form.addEventListener("input", refresh);
    addEventListener("pageshow", refresh);
    refresh();
    if (chat) {
      form.addEventListener("submit", (event) => {
        event.preventDefault();
        chat.select();
        // The newer clipboard is closed to a page that is not served over HTTPS.
        status.textContent = !chat.value ? "Choose something first." : document.execCommand("copy") ? "Copied." : "Copy the lines above.";
      });
    }
  }
};
enliven(document);
