// A tap is meant for what was there when the finger set off. So whatever a change has just uncovered
// takes no taps for a moment: under the finger after this phone's own tap, and anywhere after another phone's.
const Taps = (() => {
  const DOUBLE_TAP = 350;
  const BOUNCE = 250;
  const REACTION = 500;
  const FINGER = 40;
  const CONTROLS = "button, a, label, summary";
  const now = () => performance.now();
  const meaning = (control) => ["id", "name", "value", "href", "hx-get", "hx-post", "hx-vals"].map((a) => control.getAttribute(a)).join();
  const reachable = () => all(CONTROLS, topDialog());
  const settling = new WeakMap();
  let last = null;
  let pressed = null;

  function place(control) {
    const { x, y } = control.getBoundingClientRect();
    return `${meaning(control)}@${Math.round(x / 16)},${Math.round(y / 16)}`;
  }

  // A key has no place, and its second press goes wherever the focus is.
  function isUnderFinger(control) {
    const { left, right, top, bottom } = control.getBoundingClientRect();
    if (!last?.x) return control === document.activeElement;
    return last.x > left - FINGER && last.x < right + FINGER && last.y > top - FINGER && last.y < bottom + FINGER;
  }

  function settle(control, ms, quietly) {
    const until = Math.max(settling.get(control)?.until || 0, now() + ms);
    settling.set(control, { until, quietly });
    if (!control.matches("dialog")) control.setAttribute("aria-disabled", "true");
    setTimeout(() => {
      if (settling.get(control)?.until !== until) return;
      settling.delete(control);
      control.removeAttribute("aria-disabled");
    }, until - now());
  }

  // An answer that was slow may arrive just as its sender taps again.
  const secondTapWindow = () => Math.max(BOUNCE, last ? last.at + DOUBLE_TAP - now() : 0);

  // Everything that redraws the screen, or opens or closes a dialog, does it through here.
  function change(isOwn, redraw) {
    const dialog = topDialog();
    const before = new Set(reachable().map(place));
    redraw();
    // A dialog that comes or goes unasked takes longer to notice.
    const reaction = topDialog() === dialog ? REACTION : 2 * REACTION;
    for (const control of reachable()) {
      const isNew = !before.has(place(control));
      if (isNew && !isOwn) settle(control, reaction);
      else if (isNew && isUnderFinger(control)) settle(control, secondTapWindow(), true);
      // Redrawing strips the mark from a control that is still settling.
      else if (settling.has(control)) control.setAttribute("aria-disabled", "true");
    }
    // A tap beside a dialog closes it.
    if (topDialog() && (isOwn || topDialog() !== dialog)) settle(topDialog(), isOwn ? secondTapWindow() : reaction, true);
  }

  function hint() {
    const toast = byId("hint");
    if (!toast) return;
    toast.textContent = toast.dataset.text;
    clearTimeout(toast.timer);
    toast.timer = setTimeout(() => (toast.textContent = ""), 2500);
  }

  on("pointerdown", ({ target }) => {
    const control = target.closest(CONTROLS);
    pressed = control && { meaning: meaning(control), wasSettling: settling.get(control) };
  }, true);

  on("click", (event) => {
    const control = event.target.closest(CONTROLS) || event.target;
    const finger = event.detail ? pressed : null;
    const unsettled = settling.get(control) || finger?.wasSettling;
    pressed = null;
    // Enter in a field presses its form's button, wherever the finger last was.
    if (!event.detail && document.activeElement.selectionStart != null) return;
    if (unsettled || (finger && control.matches(CONTROLS) && finger.meaning !== meaning(control))) {
      event.preventDefault();
      event.stopImmediatePropagation();
      // A finger that goes on bouncing is still on its first tap.
      if (unsettled?.quietly) settle(control, BOUNCE, true);
      else hint();
      return;
    }
    last = { x: event.detail && event.clientX, y: event.clientY, at: now(), id: control.id, date: Date.now() };
    // Unfolding something moves what is around it.
    if (control.matches("summary") && topDialog()) {
      event.preventDefault();
      change(true, () => (control.parentNode.open = !control.parentNode.open));
    }
  }, true);

  // The same holds from one page to the next, except for a link that is there to be tapped again, such as "next".
  addEventListener("pagehide", () => remembered("tap", last));
  function arrive() {
    const tap = remembered("tap");
    remembered("tap", null);
    if (!tap?.x || Date.now() - tap.date > 5000) return;
    last = { ...tap, at: now() - (Date.now() - tap.date) };
    const uncovered = reachable().filter((control) => isUnderFinger(control) && !(tap.id && control.id === tap.id));
    uncovered.forEach((control) => settle(control, secondTapWindow(), true));
  }
  addEventListener("pageshow", ({ persisted }) => persisted && arrive());
  arrive();

  // A plain form is sent once. If its answer never comes, it can be sent again.
  on("submit", (event) => {
    const form = event.target;
    if (form.getAttribute("method") !== "post" || event.defaultPrevented) return;
    if (now() - form.sentAt < 3000) event.preventDefault();
    else form.sentAt = now();
  });
  addEventListener("pagehide", () => all("form").forEach((form) => delete form.sentAt));

  return { change };
})();
