// Asks for the password of a PDF. It is drawn here, where no page can imitate or read it.

import { on, send } from "./bridge.js";
import { button, element, fill, isPlainEnter } from "./dom.js";
import { text } from "./translations.js";

/** @import { DocumentLock } from "./messages.js" */

/**
 * A field whose button is usable once something is typed.
 * @param {(password: string) => void} submit
 */
export function passwordEntry(submit) {
  const field = element("input", { type: "password", "aria-label": text("password-label"), autocomplete: "off" });
  const unlock = button("small primary", () => submit(field.value), text("password-unlock"));
  unlock.disabled = true;
  field.addEventListener("input", () => {
    unlock.disabled = !field.value;
  });
  field.addEventListener("keydown", (event) => isPlainEnter(event) && unlock.click());
  return { field, unlock };
}

export function documentLock() {
  const bar = element("div", { class: "page-bar caution", role: "alert" });
  /** @type {{lock: DocumentLock | null, working: boolean}} */
  const now = { lock: null, working: false };
  /** @type {DocumentLock | null} */
  let shown = null;
  const refresh = () => {
    // An agent at work asks in the panel.
    const wanted = now.working ? null : now.lock;
    if (wanted === shown) return;
    const isRetry = wanted === "wrong-password";
    shown = wanted;
    if (!wanted) return fill(bar);
    const { field, unlock } = passwordEntry((password) => send({ type: "unlockDocument", password }));
    fill(bar, element("p", {}, text(isRetry ? "password-wrong" : "password-untried")), field, unlock);
    if (isRetry) field.focus();
  };
  /** @param {Partial<typeof now>} change */
  const change = (change) => {
    Object.assign(now, change);
    refresh();
  };
  on("page", ({ lock }) => change({ lock }));
  on("started", () => change({ working: true }));
  on("finished", () => change({ working: false }));
  on("cleared", () => change({ working: false }));
  return bar;
}
