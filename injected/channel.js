// Takes orders from the app by long polling, in every frame. Orders are data: nothing that arrives is run as script.

import { aim, aimThroughFrame, outline, outOfFrame, pointInFrame } from "./aim.js";
import {
  beginTyping,
  choose,
  dragAndDrop,
  endTyping,
  focus,
  focusFrame,
  hasFocus,
  insertText,
  readBack,
} from "./edit.js";
import { examine, searchAddresses } from "./examine.js";
import { anchorsIn } from "./marks.js";
import { selectPassage, writePassage } from "./passage.js";
import { frameSources, linesAhead, locate, read } from "./read.js";
import { Failure } from "./registry.js";
import { findText, scroll, showMatch } from "./scroll.js";
import { awaitInput, installShield, lowerShield, raiseShield, releaseSubmits } from "./shield.js";
import { activity, nextFrame, startWatching, verify } from "./watch.js";

/** @type {Record<string, (order: any) => unknown>} */
const COMMANDS = {
  ...{ activity, nextFrame, locate, frameSources, read, linesAhead, verify, examine, readBack, anchorsIn },
  searchAddresses,
  ...{ aim, aimThroughFrame, pointInFrame, outline, outOfFrame, raiseShield, awaitInput, lowerShield, releaseSubmits },
  ...{
    hasFocus,
    focusFrame,
    focus,
    beginTyping,
    insertText,
    selectPassage,
    writePassage,
    endTyping,
    choose,
    dragAndDrop,
    scroll,
    findText,
    showMatch,
  },
};

const frameId = crypto.getRandomValues(new Uint32Array(1))[0];

/** @param {object} message */
function post(message) {
  // Half of a surrogate pair is no valid JSON text to the app.
  const json = JSON.stringify({ frame: frameId, ...message }).replace(/\\\\|\\ud[89a-f][\da-f]{2}/g, (found) =>
    found.length > 2 ? "\ufffd" : found,
  );
  return webkit.messageHandlers.privis.postMessage(json);
}

/** @param {{id: number, name: string, order: unknown}} command */
async function obey({ id, name, order }) {
  try {
    post({ kind: "answer", id, value: (await COMMANDS[name]?.(order)) ?? null });
  } catch (error) {
    post({ kind: "failure", id, failure: error instanceof Failure ? error.message : "broken" });
  }
}

async function serve() {
  for (;;) {
    const commands = JSON.parse(await post({ kind: "poll", top: window === window.parent ? location.href : null }));
    if (!commands) return;
    for (const command of commands) obey(command);
  }
}

installShield();
startWatching();
addEventListener("pagehide", () => post({ kind: "farewell" }));
serve();
