// Keeps a page current, and asks the server what a form would come to.
{
  const [SILENCE, RETRY, TYPING, SETTLING] = [25_000, 1_500, 250, 1_200];
  const inTouch = document.querySelector("#in-touch"), yourTurn = document.querySelector("#your-turn");

  const parsed = (text) => new DOMParser().parseFromString(text, "text/html");
  const fetched = async (options) => {
    const answer = await fetch(location.pathname, options);
    if (answer.status === 401) location.reload();
    if (answer.status === 404) location.replace("mine.html");
    if (!answer.ok) throw new Error(answer.statusText);
    return parsed(await answer.text());
  };

  // A part that is the same is left alone, with whatever is being typed in it.
  const gist = (part) => {
    const turn = part.querySelector("[data-moment]");
    return turn ? [turn.dataset.moment, ...[...part.querySelectorAll(".choices, .fine")].map((each) => each.textContent)].join() : part.innerHTML;
  };
  // A foe may come or go while a player fills in a turn. If it was their target, they have to choose again.
  const carryOver = (old, fresh) => {
    const turnIn = (part) => part.querySelector("[data-turn]")?.dataset.turn;
    if (!turnIn(old) || turnIn(old) !== turnIn(fresh)) return;
    for (const was of old.querySelectorAll("details[open] .asking")) {
      const form = fresh.querySelector(`.asking[action="${was.getAttribute("action")}"]`), given = new FormData(was);
      if (!form) continue;
      for (const each of fresh.querySelectorAll("details")) each.open = each.contains(form);
      for (const each of form.querySelectorAll("input:not([type=hidden])")) {
        if (!was.elements[each.name]) continue;
        if (each.matches("[type=radio], [type=checkbox]")) each.checked = given.getAll(each.name).includes(each.value);
        else each.value = given.get(each.name);
      }
    }
  };
  const shown = new Map();
  const swapIn = (page, selector) => {
    for (const part of document.querySelectorAll(selector)) {
      const fresh = page.getElementById(part.id);
      if (!fresh || gist(fresh) === shown.get(part.id)) continue;
      const hadFocus = part.contains(document.activeElement);
      shown.set(part.id, gist(fresh));
      carryOver(part, fresh);
      part.replaceChildren(...fresh.childNodes);
      // The policy lets a script set a style, so no new stylesheet need be waited for.
      for (const each of part.querySelectorAll("[data-style]")) each.style.cssText = each.dataset.style;
      enliven(part);
      if (hadFocus) Object.assign(part, { tabIndex: -1 }).focus({ preventScroll: true });
    }
  };
  for (const part of document.querySelectorAll("[data-live]")) shown.set(part.id, gist(part));

  let checks = 0, typing;
  const check = async (form) => {
    const body = new URLSearchParams(new FormData(form)), own = ++checks;
    for (const empty of form.querySelectorAll(":invalid:not(fieldset)")) {
      // The sheet can be shown before the character has a name.
      if (empty.id !== "builder-1") return;
      body.set(empty.name, "Nameless");
    }
    body.set("do", "check");
    const page = await fetched({ method: "POST", body });
    if (own === checks) swapIn(page, "[data-foreseen]");
  };
  const checkSoon = (form) => {
    clearTimeout(typing);
    typing = setTimeout(() => check(form).catch(() => {}), TYPING);
  };
  addEventListener("input", ({ target: { form } }) => {
    if (form?.matches(".asking")) form.toggleAttribute("data-begun", true);
    if (form?.matches("[data-checked]")) checkSoon(form);
  });
  addEventListener("submit", (event) => {
    if (event.submitter?.value !== "check") return;
    event.preventDefault();
    checkSoon(event.target);
  });
  if (document.querySelector("#builder-sheet:not(:has(*))")) checkSoon(document.querySelector(".asking"));

  // A published page has scripts that hold on to its parts, so it is loaded again, and comes back as it was left.
  let settling, updates = 0;
  const reloadIfChanged = async () => {
    const page = await fetched();
    const isBusy = document.querySelector(":popover-open, :is(input, textarea):focus, [data-begun]");
    if (page.querySelector("[data-own]").dataset.own === document.querySelector("[data-own]").dataset.own) return;
    if (isBusy) settling = setTimeout(catchUp, SETTLING);
    else location.reload();
  };
  const update = async () => {
    const own = ++updates, page = await fetched();
    if (own === updates) swapIn(page, "[data-live]");
  };
  // What has been filled in is never thrown away. Its verdict is asked for again.
  const renewForms = async () => {
    const begun = [...document.querySelectorAll(".asking[data-begun][data-checked]")];
    if (begun.length) checkSoon(begun.find((form) => form.checkVisibility()) ?? begun[0]);
    else await reloadIfChanged().catch(lose);
  };
  const catchUp = () => {
    clearTimeout(settling);
    if (document.querySelector("[data-live]")) update().catch(lose);
    else if (document.querySelector(".asking")) settling = setTimeout(renewForms, SETTLING);
    else settling = setTimeout(() => reloadIfChanged().catch(lose), SETTLING);
  };

  let source, waiting, isFresh;
  const hear = ({ data }) => {
    const { changed, your_turn: name, page } = JSON.parse(data);
    clearTimeout(waiting);
    waiting = setTimeout(lose, SILENCE);
    inTouch.textContent = "";
    yourTurn.hidden = !name || Boolean(document.querySelector("#turn"));
    yourTurn.firstElementChild.textContent = `Your turn, ${name}`;
    if (page) {
      updates++;
      swapIn(parsed(page), "[data-live]");
    } else if (changed.length || isFresh) catchUp();
    isFresh = false;
  };
  const hangUp = () => {
    source?.close();
    clearTimeout(waiting);
  };
  const listen = () => {
    hangUp();
    // A browser allows only a few connections to one server, so a hidden tab gives its own up.
    if (document.hidden) return;
    isFresh = true;
    source = Object.assign(new EventSource(`events?page=${location.pathname.split("/").pop()}`), { onmessage: hear, onerror: lose });
    waiting = setTimeout(lose, SILENCE);
  };
  function lose() {
    hangUp();
    inTouch.textContent = "Out of touch with the GM's computer. Trying again…";
    // A stream cannot say why it failed, and a link that has ended should not look like a bad connection.
    waiting = setTimeout(() => fetch("icon.svg").then(({ status }) => (status === 401 ? location.reload() : listen()), lose), RETRY);
  }
  addEventListener("visibilitychange", listen);
  addEventListener("online", listen);
  addEventListener("offline", lose);
  addEventListener("pageshow", listen);
  addEventListener("pagehide", hangUp);
}
