// Takes orders from the app by long polling, in every frame. Orders are data: nothing that arrives is run as script.

import { activity, nextFrame, startWatching, verify } from "./change_watcher.js";
import { examine, searchAddresses } from "./element_info.js";
import { Failure } from "./element_keys.js";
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
} from "./field_edit.js";
import { frameSources, linesAhead, locate, read } from "./frame_content.js";
import { aim, aimThroughFrame, outline, outOfFrame, pointInFrame } from "./hit_test.js";
import { awaitInput, installShield, lowerShield, raiseShield, releaseSubmits } from "./input_shield.js";
import { selectPassage, writePassage } from "./passage_edit.js";
import { findText, scroll, showMatch } from "./scrolling.js";
import { anchorsIn } from "./user_marks.js";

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
