// Each service's key, address and model. A key goes one way, to the program.

import { follow, on, send } from "../bridge.js";
import { button, element, fill } from "../dom.js";
import { uncover } from "../page-area.js";
import { sentence, text } from "../translations.js";
import { passphraseCard } from "./passphrase.js";
import { note, showSheet } from "./sheet.js";

/** @import { ProviderListing } from "../messages.js" */
/** @import { Updates } from "../types.js" */

/** @param {Updates["providers"]} update */
export function open({ connections }) {
  const cards = new Map(connections.map((listing) => [listing.id, card(listing)]));
  const forms = [...cards.values()].map(({ form }) => form);
  const lock = element("div", {});
  const gone = showSheet(text("settings-heading"), note(text("settings-intro")), lock, ...forms);
  passphraseCard(lock, gone);
  let isPlaced = false;
  follow(
    "preferences",
    ({ localModel, hasNoModel }) => {
      const [service = "", ...model] = localModel?.split(":") ?? [];
      const local = hasNoModel && !isPlaced && cards.get(service);
      if (!local) return;
      isPlaced = true;
      lock.after(local.form);
      local.suggest(model.join(":"));
    },
    gone,
  );
  on(
    "profileOpEnded",
    ({ op, problem }) => {
      if (op === "unlock" && !problem) for (const { resume } of cards.values()) resume();
    },
    gone,
  );
  on("connection", (progress) => cards.get(progress.id)?.show(progress), gone);
}

/** @param {ProviderListing} listing */
function card(listing) {
  const { id, title: service } = listing;
  /** @type {HTMLElement[]} */
  const fields = [];
  /**
   * @param {"key" | "token" | "address" | "model" | "workspace"} name
   * @param {Record<string, string>} attributes
   */
  const field = (name, attributes) => {
    const label = text(`settings-${name}`);
    const named = { "aria-label": text("settings-of", { field: label, service }) };
    const input = element("input", { ...attributes, ...named, spellcheck: "false", autocomplete: "off" });
    fields.push(element("label", {}, label, input));
    return input;
  };
  const key = field(listing.model === null ? "token" : "key", { type: "password" });
  const address = field("address", { value: listing.address, placeholder: listing.defaultAddress });
  const model =
    listing.model === null ? null : field("model", { value: listing.model, placeholder: listing.defaultModel });
  const workspace =
    listing.workspace === null
      ? null
      : field("workspace", { value: listing.workspace, placeholder: text("settings-key-optional") });

  const status = element("p", { role: "status" });
  const save = element("button", { "aria-label": text("settings-save-label", { service }) }, text("settings-save"));
  let resume = () => {};
  /** @param {boolean} forgetKey */
  const connect = (forgetKey) => {
    resume = () => connect(forgetKey);
    const entered = {
      address: address.value,
      model: model?.value ?? "",
      workspace: workspace?.value ?? "",
      key: forgetKey ? "" : key.value,
      forgetKey,
    };
    send({ type: "connect", id, entered });
    save.disabled = use.hidden = true;
    status.removeAttribute("data-stage");
    fill(status, text("settings-saving"));
  };
  const forget = button("quiet", () => connect(true), text("settings-forget"));
  const choose = () => {
    send({ type: "setModel", id });
    uncover();
  };
  const use = button("primary", choose, text("settings-use"));
  use.hidden = true;
  /** @param {boolean} saved */
  const showKey = (saved) => {
    forget.hidden = !saved;
    key.placeholder = saved ? text("settings-key-saved") : listing.needsKey ? "" : text("settings-key-optional");
  };
  showKey(listing.keySaved);

  const openKeyPage = () => {
    send({ type: "open", address: listing.keyPage });
    uncover();
  };
  const getKey = listing.keyPage ? button("quiet", openKeyPage, text("settings-get-key")) : null;
  getKey?.setAttribute("aria-label", text("settings-get-key-label", { service }));

  const variables = listing.overrides.join(", ");
  const form = element(
    "form",
    { class: "card", "aria-label": service },
    element("h3", {}, service),
    element("p", { class: "muted" }, listing.keeps),
    element("div", { class: "fields" }, ...fields),
    variables ? element("p", { class: "muted" }, text("settings-overridden", { variables })) : null,
    element("div", { class: "row" }, save, use, forget, getKey, status),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    connect(false);
  });

  /** @param {Updates["connection"]} progress */
  const show = ({ stage, text: words, keySaved }) => {
    if (stage === "testing") key.value = "";
    save.disabled = stage === "testing";
    use.hidden = stage !== "passed";
    status.dataset.stage = stage;
    fill(status, sentence(words));
    showKey(keySaved);
  };
  /** @param {string} found A model that runs on this computer, which one click then tests. */
  const suggest = (found) => {
    if (model) model.value ||= found;
    save.classList.add("primary");
  };
  return { form, show, suggest, resume: () => status.dataset.stage === "needsPassphrase" && resume() };
}
