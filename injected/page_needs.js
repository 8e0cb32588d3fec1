// Tells the app what a page could not have: a blocked tracker, a feature that the engine lacks, or encryption for a form.
// Nothing here changes what the page's own scripts find.

import { notify } from "./channel.js";
import { closest, is, page, plain, shownText } from "./safe_dom.js";

/** @import { MissingFeature } from "./orders.js" */

const MOST_REPORTS = 300;
const LONGEST_NAME = 80;
/** @type {Record<string, string>} A list of trackers has its own word for what each element loads. */
const KINDS = { script: "script", img: "image", link: "stylesheet", iframe: "subdocument" };

/** @type {{feature: MissingFeature, global: string, error: RegExp, control: RegExp}[]} */
const FEATURES = [
  {
    feature: "passkeys",
    global: "PublicKeyCredential",
    error: /PublicKeyCredential|navigator\.credentials/,
    control: /pass ?key|security key|windows hello|touch id|पासकी/i,
  },
  {
    feature: "calls",
    global: "RTCPeerConnection",
    error: /RTCPeerConnection/,
    control: /video[ -]?(kyc|call|consult)|(join|start) (the |a |your )?(call|meeting)|वीडियो (कॉल|केवाईसी)/i,
  },
];

let reports = 0;

/** @param {Element} element */
function reportUnloaded(element) {
  const { src, href, localName } = /** @type {HTMLImageElement & HTMLLinkElement} */ (plain(element));
  const [url, kind] = [src || href, KINDS[localName]];
  if (kind && url?.startsWith("http") && reports++ < MOST_REPORTS) notify({ type: "unloaded", url, kind });
}

/** @param {"error" | "control"} sign @param {string} words */
function reportLack(sign, words) {
  const lacking = FEATURES.find((each) => !Object.hasOwn(globalThis, each.global) && each[sign].test(words));
  if (lacking) notify({ type: "lacks", feature: lacking.feature });
}

/** @param {Event} event */
function onError(event) {
  const { target } = event;
  if (event instanceof ErrorEvent) reportLack("error", event.message);
  else if (target instanceof HTMLMediaElement) {
    // A film that only decorates the page is no loss.
    if ((target.error?.code ?? 0) >= MediaError.MEDIA_ERR_DECODE && (target.controls || !target.muted))
      notify({ type: "lacks", feature: "codec" });
  } else if (target instanceof HTMLSourceElement) {
    if (is(target, ":is(video, audio)[controls] > :last-of-type")) notify({ type: "lacks", feature: "codec" });
  } else if (target instanceof Element) reportUnloaded(target);
}

/** @param {Event} event */
function onClick(event) {
  const [hit] = event.composedPath();
  const control = hit instanceof Element && closest(hit, (node) => is(node, "button, a, [role=button]"));
  const name = control instanceof HTMLElement ? shownText(control) : "";
  if (name.length <= LONGEST_NAME) reportLack("control", name);
}

function checkForms() {
  const isPlain = (/** @type {HTMLFormElement} */ form) => plain(form).action.startsWith("http:");
  if (location.protocol === "https:" && [...page.forms].some(isPlain)) notify({ type: "plainForm" });
}

export function watchPageNeeds() {
  /** @param {(event: Event) => void} listener */
  const trusted = (listener) => (/** @type {Event} */ event) => event.isTrusted && listener(event);
  addEventListener("error", trusted(onError), true);
  addEventListener("click", trusted(onClick), true);
  addEventListener("focusin", checkForms, true);
  addEventListener("DOMContentLoaded", () => {
    checkForms();
    // A frame that is blocked has no event of its own.
    for (const frame of page.querySelectorAll("iframe[src]")) reportUnloaded(frame);
  });
}
