// The interface's only link to the program. `messages.d.ts` has what passes over it.

/** @import { Command } from "./messages.js" */
/** @import { Updates } from "./types.js" */

const host = /** @type {{ipc: {postMessage(json: string): void}, privisReceive(update: {type: string}): void}} */ (
  /** @type {unknown} */ (globalThis)
);
const updates = new EventTarget();
/** @type {Map<string, unknown>} */
const lastUpdates = new Map();
/** The updates that describe a state, which a page that opens later needs too. */
const STATES = [
  "page",
  "preferences",
  "profile",
  "level",
  "bookmarks",
  "routines",
  "goals",
  "passwords",
  "downloads",
  "program",
];

host.privisReceive = (update) => {
  if (STATES.includes(update.type)) lastUpdates.set(update.type, update);
  updates.dispatchEvent(new CustomEvent(update.type, { detail: update }));
};

/** @param {Command} command */
export function send(command) {
  host.ipc.postMessage(JSON.stringify(command));
}

/**
 * @template {keyof Updates} Type
 * @param {Type} type
 * @param {(update: Updates[Type]) => void} listener
 * @param {AbortSignal} [signal] Ends the listening.
 */
export function on(type, listener, signal) {
  updates.addEventListener(type, (event) => listener(/** @type {CustomEvent} */ (event).detail), { signal });
}

/**
 * Tells the present state at once, and then each change.
 * @template {"page" | "preferences" | "profile" | "level" | "bookmarks" | "routines" | "goals" | "passwords" | "downloads" | "program"} Type
 * @param {Type} type
 * @param {(update: Updates[Type]) => void} listener
 * @param {AbortSignal} [signal]
 */
export function follow(type, listener, signal) {
  // Drawing anew takes the keyboard's focus away, so only a change does it.
  let told = "";
  /** @param {Updates[Type]} update */
  const tell = (update) => {
    if (told === JSON.stringify(update)) return;
    told = JSON.stringify(update);
    listener(update);
  };
  if (lastUpdates.has(type)) tell(/** @type {Updates[Type]} */ (lastUpdates.get(type)));
  on(type, tell, signal);
}

let working = false;
on("started", () => {
  working = true;
});
for (const type of /** @type {const} */ (["finished", "cleared"])) {
  on(type, () => {
    working = false;
  });
}

export function isWorking() {
  return working;
}
