// WebKit puts a frame with its own viewer into a PDF's document, and posts the file to that frame once a script of its
// own has loaded there. This empties the frame before the viewer starts, and takes the file in the viewer's place.

/** @returns {Promise<ArrayBuffer>} */
// biome-ignore lint/correctness/noUnusedVariables: the injected script calls it.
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
