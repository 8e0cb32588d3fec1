// The pages of the history and bookmarks that fit what is typed in the address bar.

import { follow, on, send } from "./bridge.js";
import { element, fill, icon } from "./dom.js";
import { text } from "./translations.js";

/** @import { Visit } from "./messages.js" */

/** @param {string} url */
export function fromHost(url) {
  return url.replace(/^https?:\/\/(www\.)?/, "");
}

export class Suggestions {
  list = element("ul", {
    class: "suggestions",
    id: "suggestions",
    role: "listbox",
    "aria-label": text("address-suggestions"),
  });
  /** What the user has typed, or nothing while they are not typing. */
  #typed = "";
  #mayComplete = false;
  /** @type {Visit[]} */
  #pages = [];
  #place = -1;
  /** @type {{shown: string, address: string} | undefined} The site whose name the field has been completed to. */
  #completed;
  #bookmarked = new Set();
  #field;

  /** @param {HTMLInputElement} field */
  constructor(field) {
    this.#field = field;
    field.setAttribute("aria-controls", this.list.id);
    field.addEventListener("input", (event) => {
      [this.#typed, this.#completed] = [field.value, undefined];
      this.#mayComplete = event instanceof InputEvent && event.inputType === "insertText";
      this.#mark(-1);
      send({ type: "suggest", typed: field.value });
    });
    field.addEventListener("keydown", (event) => {
      const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (!by || event.isComposing || this.#pages.length === 0) return;
      event.preventDefault();
      const places = this.#pages.length + 1;
      this.#mark(((this.#place + 1 + by + places) % places) - 1);
      field.value = this.#pages[this.#place]?.url ?? this.#typed;
    });
    follow("bookmarks", ({ bookmarks }) => {
      this.#bookmarked = new Set(bookmarks.map(({ url }) => url));
    });
    on("suggestions", ({ typed, pages }) => {
      if (typed !== this.#typed || typed !== field.value) return;
      this.#show(pages);
      this.#complete();
    });
  }

  /** What Enter is to open. */
  get address() {
    return this.#completed?.shown === this.#field.value ? this.#completed.address : this.#field.value;
  }

  close() {
    this.#typed = "";
    this.#show([]);
  }

  /** Otherwise the first letters of a bank's name would go to the search engine. */
  #complete() {
    const [field, typed, site] = [this.#field, this.#typed, URL.parse(this.#pages[0]?.url ?? "")?.origin];
    if (!site || !this.#mayComplete || field.selectionStart !== typed.length) return;
    const host = fromHost(site);
    if (!host.startsWith(typed.toLowerCase())) return;
    field.setRangeText(host.slice(typed.length), typed.length, typed.length, "select");
    this.#completed = { shown: field.value, address: site };
  }

  /** @param {Visit[]} pages */
  #show(pages) {
    if (pages.length + this.#pages.length === 0) return;
    this.#pages = pages;
    fill(this.list, ...pages.map((page, place) => this.#option(page, place)));
    const { x, y, width, height } = this.list.getBoundingClientRect();
    send({ type: "floatOverPage", area: pages.length > 0 ? [x, y, width, height] : null });
    this.#mark(-1);
  }

  /** @param {Visit} page @param {number} place */
  #option({ url, title }, place) {
    const words = [element("span", {}, title), element("span", { class: "muted" }, fromHost(url))];
    const mark = icon(this.#bookmarked.has(url) ? "star" : "clock");
    const option = element("li", { role: "option", id: `suggestion-${place}` }, mark, ...words);
    option.addEventListener("mousedown", (event) => {
      event.preventDefault();
      this.close();
      send({ type: "open", address: url });
    });
    return option;
  }

  /** @param {number} chosen */
  #mark(chosen) {
    this.#place = chosen;
    for (const [place, option] of [...this.list.children].entries())
      option.setAttribute("aria-selected", String(place === chosen));
    this.#field.setAttribute("aria-activedescendant", this.list.children[chosen]?.id ?? "");
  }
}
