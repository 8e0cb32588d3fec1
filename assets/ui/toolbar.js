// Back, forward, reload and the address bar.

import { on, send } from "./bridge.js";
import { element, iconButton, isPlainEnter } from "./dom.js";
import { text } from "./words.js";

export function toolbar() {
  const back = iconButton("back", text("toolbar.back"), () => send({ type: "back" }));
  const forward = iconButton("forward", text("toolbar.forward"), () => send({ type: "forward" }));
  const reload = iconButton("reload", text("toolbar.reload"), () => send({ type: "reload" }));
  const bar = element(
    "nav",
    { class: "toolbar", "aria-label": text("toolbar.label") },
    back,
    forward,
    reload,
    address(),
  );

  on("page", (page) => {
    back.disabled = !page.canGoBack;
    forward.disabled = !page.canGoForward;
    reload.disabled = !page.address;
    bar.classList.toggle("loading", page.loading);
  });
  return bar;
}

function address() {
  const field = element("input", {
    class: "address",
    "aria-label": text("address.label"),
    placeholder: text("address.hint"),
    spellcheck: "false",
    autocomplete: "off",
  });
  let current = "";
  let editing = false;

  // Whenever the user is not typing here, the bar tells the truth about the page.
  const restore = () => {
    editing = false;
    if (field.value !== current) field.value = current;
  };
  const select = () => {
    field.focus();
    field.select();
  };

  field.addEventListener("input", () => {
    editing = true;
  });
  field.addEventListener("blur", restore);
  field.addEventListener("mousedown", (event) => {
    if (document.activeElement === field) return;
    event.preventDefault();
    select();
  });
  field.addEventListener("keydown", (event) => {
    if (event.key === "Escape") restore();
    if (isPlainEnter(event) && field.value.trim()) send({ type: "open", address: field.value });
  });
  on("page", (page) => {
    current = page.address;
    if (!editing) restore();
  });
  on("focus", (focus) => {
    if (focus.on === "address") select();
  });
  return field;
}
