// One step's receipt: what was sent, and where.

import { send } from "../bridge.js";
import { button, element, fill } from "../dom.js";
import { countChips } from "../hidden-counts.js";
import { levelInWords } from "../privacy-level.js";
import { text } from "../translations.js";
import { card, showSheet } from "./sheet.js";

/** @import { Updates } from "../types.js" */

/** @param {Updates["receipt"]} receipt */
export function open({ id, destination, model, body, bytes, picture, redactions, privacy }) {
  const chips = countChips(redactions);
  const facts = /** @type {const} */ ([
    ["receipt-destination", destination],
    ["receipt-model", model],
    ["privacy-label", levelInWords(privacy)],
    ["receipt-size", text("receipt-bytes", { n: bytes.toLocaleString(text("app-locale")) })],
    ["gate-hidden", chips.length ? element("ul", { class: "counts" }, ...chips) : text("receipt-nothing")],
  ]);
  const rows = facts.flatMap(([name, value]) => [element("dt", {}, text(name)), element("dd", {}, value)]);
  const save = button("primary", () => send({ type: "saveReceipt", id }), text("receipt-save"));
  showSheet(
    text("receipt-heading"),
    element("div", { class: "card receipt" }, element("dl", {}, ...rows), save),
    card(
      text("receipt-picture"),
      picture ? element("img", { src: picture, alt: text("picture-alt") }) : text("picture-none"),
    ),
    request(body, picture),
  );
}

/**
 * @param {string} body
 * @param {string | null} picture
 */
function request(body, picture) {
  const shown = element("pre", { tabindex: "0", role: "group", "aria-label": text("receipt-request") });
  const encoded = picture?.split(",")[1];
  const withoutPicture = encoded ? body.replace(encoded, text("receipt-elided")) : body;
  const forms = { readable: JSON.stringify(JSON.parse(withoutPicture), null, 2).replaceAll("\\n", "\n"), exact: body };
  const switches = /** @type {const} */ (["readable", "exact"]).map((form) => {
    const made = button(
      "chip",
      () => {
        fill(shown, forms[form]);
        for (const other of switches) other.setAttribute("aria-current", String(other === made));
      },
      text(`receipt-${form}`),
    );
    return made;
  });
  switches[0]?.click();
  return card(text("receipt-request"), element("div", { class: "row" }, ...switches), shown);
}
