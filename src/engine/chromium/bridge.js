// What `injected/globals.d.ts` describes, on Chromium, and the signs that its protocol has no event for. The world's
// global object is out of the page's reach. `script_channel.rs` has the other side.
// biome-ignore-all lint/correctness/noUnusedVariables: the injected script uses these.

const SKIPS_FIRST_LETTER = false;

/**
 * @typedef {object} World
 * @property {(payload: string) => void} privisPost
 * @property {(text: string) => void} privisAnswer
 * @property {(base64: string) => void} privisPdf
 */
const world = /** @type {World} */ (/** @type {unknown} */ (globalThis));

/** @param {string} json @param {boolean} awaitsAnswer @returns {Promise<string | undefined>} */
function postToApp(json, awaitsAnswer) {
  world.privisPost(json);
  return new Promise((resolve) => {
    if (awaitsAnswer) world.privisAnswer = resolve;
    else resolve(undefined);
  });
}

/** @returns {Promise<ArrayBuffer>} */
async function framedPdfBody() {
  if (!location.protocol.startsWith("http")) return (await fetch(location.href)).arrayBuffer();
  const base64 = await new Promise((resolve) => {
    world.privisPdf = resolve;
    world.privisPost("pdf");
  });
  return Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0)).buffer;
}

/** @param {Event} event */
function notePress(event) {
  const isOtherKey = event instanceof KeyboardEvent && event.key !== "Enter" && event.key !== " ";
  if (event.isTrusted && !isOtherKey) world.privisPost("press");
}

world.privisPost("start");
addEventListener("pointerdown", notePress, true);
addEventListener("keydown", notePress, true);
addEventListener("privis:print", () => world.privisPost("print"));
if (window === window.parent) {
  addEventListener("visibilitychange", ({ isTrusted }) => isTrusted && !document.hidden && world.privisPost("shown"));
}
