// What `injected/globals.d.ts` describes, on WebKit.
// biome-ignore-all lint/correctness/noUnusedVariables: the injected script uses these.

const SKIPS_FIRST_LETTER = true;

/**
 * An answer arrives as the promise's error: see `MessageReply::send`.
 * @param {string} json
 */
function postToApp(json) {
  /** @type {{postMessage(json: string): Promise<undefined>}} */
  const handler = Reflect.get(globalThis, "webkit").messageHandlers.privis;
  return handler.postMessage(json).catch((/** @type {Error} */ { message }) => message);
}

/**
 * WebKit gives the app the body of a top frame only. It puts a frame with its own viewer into a PDF's document, and posts
 * the file to that frame once a script of its own has loaded there. This empties the frame before the viewer starts, and
 * takes the file in the viewer's place.
 * @returns {Promise<ArrayBuffer>}
 */
function framedPdfBody() {
  return new Promise((resolve) => {
    const watcher = new MutationObserver(() => {
      const frame = document.querySelector("iframe");
      if (!frame) return;
      watcher.disconnect();
      frame.addEventListener("load", () => {
        frame.contentWindow?.addEventListener("message", ({ data }) => data?.data && resolve(data.data));
        frame.contentDocument?.querySelector("script")?.dispatchEvent(new Event("load"));
      });
      frame.src = "about:blank";
    });
    watcher.observe(document, { childList: true, subtree: true });
  });
}
