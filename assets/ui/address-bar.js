// The address bar, with the state of the connection, the zoom and the bookmark.

import { isWorking, on, send } from "./bridge.js";
import { button, element, fill, icon, iconButton, isPlainEnter } from "./dom.js";
import { fillButton } from "./password-bars.js";
import { trackerChip } from "./site-bars.js";
import { Suggestions } from "./suggestions.js";
import { text } from "./translations.js";

const SECURITY_ICONS = /** @type {const} */ ({
  encrypted: "lock",
  mixed: "warning",
  plain: "warning",
  local: "computer",
});

export function addressBar() {
  const security = element("span", { class: "security", role: "img" });
  const closed = button("chip", () => send({ type: "showSheet", sheet: "marks" }), text("address-closed"));
  const zoom = button("chip", () => send({ type: "zoom", steps: 0 }));
  zoom.title = text("address-unzoom");
  const star = iconButton("star", text("address-bookmark"), () => send({ type: "toggleBookmark" }));
  closed.hidden = zoom.hidden = true;

  on("page", (page) => {
    const state = page.security === "unknown" ? null : page.security;
    security.title = state ? text(`security-${state}`) : "";
    security.setAttribute("aria-label", security.title);
    security.setAttribute("aria-hidden", String(!state));
    security.dataset.state = page.security;
    const warns = state === "plain" || state === "mixed";
    fill(security, icon(state ? SECURITY_ICONS[state] : "search"), warns && text("address-insecure"));
    closed.hidden = !page.closed;
    zoom.hidden = Math.round(page.zoom * 100) === 100;
    fill(zoom, `${Math.round(page.zoom * 100)}%`);
    star.hidden = !page.address;
    star.setAttribute("aria-pressed", String(page.bookmarked));
  });
  return element(
    "div",
    { class: "address" },
    security,
    ...addressField(),
    closed,
    zoom,
    fillButton("icon"),
    trackerChip(),
    star,
  );
}

function addressField() {
  const field = element("input", { "aria-label": text("address-label"), spellcheck: "false", autocomplete: "off" });
  const suggestions = new Suggestions(field);
  let current = "";
  let editing = false;

  // Whenever the user is not typing here, the bar tells the truth about the page.
  const restore = () => {
    editing = false;
    suggestions.close();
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
    // An agent at work would take the keyboard back to the page in the middle of a word.
    if (isWorking()) send({ type: "focus", on: "address" });
    if (document.activeElement === field) return;
    event.preventDefault();
    select();
  });
  field.addEventListener("keydown", (event) => {
    if (event.key === "Escape") restore();
    if (!isPlainEnter(event) || !field.value.trim()) return;
    suggestions.close();
    send({ type: "open", address: suggestions.address });
  });
  on("page", (page) => {
    current = page.address;
    if (!editing) restore();
  });
  on("preferences", ({ search }) => {
    field.placeholder = text(search ? "address-hint" : "address-hint-no-search");
  });
  on("focus", (focus) => {
    if (focus.on === "address") select();
  });
  return [field, suggestions.list];
}
