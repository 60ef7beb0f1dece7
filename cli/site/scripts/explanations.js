// The browser opens and closes an explanation. This keeps it on the screen, and clear of whatever has the focus.
{
  const GAP = 8;
  const openerOf = (why) => why.previousElementSibling;
  const opened = () => document.querySelector(".why:popover-open");

  const place = (why) => {
    const fact = openerOf(why).getBoundingClientRect();
    const { clientWidth, clientHeight } = document.documentElement;
    const [above, below] = [fact.top, clientHeight - fact.bottom];
    const width = Math.min(384, clientWidth - 2 * GAP);
    const left = Math.max(GAP, Math.min((fact.left + fact.right - width) / 2, clientWidth - width - GAP));
    const [top, bottom] = below >= above ? [`${fact.bottom + GAP}px`, "auto"] : ["auto", `${clientHeight - fact.top + GAP}px`];
    Object.assign(why.style, {
      inset: `${top} auto ${bottom} ${left}px`,
      width: `${width}px`,
      maxHeight: `${Math.max(above, below) - 2 * GAP}px`,
    });
    return fact.bottom > 0 && fact.top < clientHeight;
  };

  const follow = () => {
    const why = opened();
    if (why && !place(why)) why.hidePopover();
  };

  addEventListener("scroll", follow);
  addEventListener("resize", follow);
  addEventListener("beforetoggle", ({ target, newState }) => {
    if (!target.matches(".why")) return;
    if (newState === "open") place(target);
    else if (target.contains(document.activeElement)) openerOf(target).focus({ preventScroll: true });
  }, true);
  addEventListener("focusin", ({ target }) => {
    const why = opened();
    if (why && !why.parentElement.contains(target)) why.hidePopover();
  });

  // A tap on the bare page would leave the focus nowhere.
  let dismissed = null;
  addEventListener("toggle", ({ target, newState }) => {
    if (target.matches(".why") && newState === "open") dismissed = openerOf(target);
  }, true);
  addEventListener("click", () => {
    if (opened()) return;
    if (document.activeElement === document.body) dismissed?.focus({ preventScroll: true });
    dismissed = null;
  });
}
