// The interface's only link to the program. The types mirror `src/shell/command.rs` and `update.rs`.

/**
 * @typedef {"capture" | "vision" | "sanitize" | "gate" | "plan" | "execute"} Stage
 * @typedef {"done" | "suggested" | "failed" | "needs_human" | "denied" | "blocked" | "step_limit"} Status
 * @typedef {{kind: "approval", of: "send" | "action", reason: string, values: [string, string][],
 *   destination: string | null}} Approval
 * @typedef {{id: string, title: string, address: string, defaultAddress: string, model: string | null,
 *   defaultModel: string, needsKey: boolean, keySaved: boolean, overrides: string[]}} Listing
 * @typedef {Approval | {kind: "input" | "file", prompt: string}} Question
 * @typedef {{state: "fetching", part: string, doneBytes: number, totalBytes: number} | {state: "loading"}
 *   | {state: "ready", device: string, problems: string[]}} Models
 */

/**
 * @typedef {object} Updates
 * @property {{address: string, loading: boolean, canGoBack: boolean, canGoForward: boolean,
 *   error: string | null}} page
 * @property {{tabs: {id: number, title: string, active: boolean}[]}} tabs
 * @property {{planner: string, local: boolean, mode: "suggest" | "confirm" | "trusted"}} preferences
 * @property {{connections: Listing[]}} settings
 * @property {{id: string, stage: "testing" | "passed" | "failed", text: string, keySaved: boolean}} connection
 * @property {{inputTokens: number, outputTokens: number}} used
 * @property {Models} models
 * @property {{topic: string, text: string | null, problem: boolean}} notice
 * @property {{on: "address" | "agent"}} focus
 * @property {{titles: string[], current: number, goal: string}} demo
 * @property {{goal: string | null, relayed: boolean}} started
 * @property {{n: number, stage: Stage}} began
 * @property {{stage: Stage, millis: number}} ended
 * @property {{verdict: "allow" | "ask" | "block", reason: string, picture: string | null,
 *   redactions: Record<string, number>}} gated
 * @property {{destination: string, bytes: number}} sent
 * @property {{summary: string, rationale: string | null, problem: string | null,
 *   timings: Partial<Record<Stage, number>>}} step
 * @property {{id: number, question: Question}} question
 * @property {object} questionClosed
 * @property {{status: Status, stopped: boolean, text: string | null, resumable: boolean}} finished
 * @property {object} cleared
 */

/**
 * @typedef {{type: "ready" | "back" | "forward" | "reload" | "resume" | "stop" | "newTask" | "fetchModels"}
 *   | {type: "placePage", top: number, right: number, windowWidth: number}
 *   | {type: "coverPage", covered: boolean}
 *   | {type: "open", address: string}
 *   | {type: "openDemo", site: number}
 *   | {type: "switchTab" | "closeTab", id: number}
 *   | {type: "setModel", id: string}
 *   | {type: "connect", id: string, entered: {address: string, model: string, key: string, forgetKey: boolean}}
 *   | {type: "pursue", goal: string}
 *   | {type: "answer", question: number, agreed: boolean, value?: string}} Command
 */

const host = /** @type {{ipc: {postMessage(json: string): void}, privisReceive(update: {type: string}): void}} */ (
  /** @type {unknown} */ (globalThis)
);
const updates = new EventTarget();

host.privisReceive = (update) => {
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
 */
export function on(type, listener) {
  updates.addEventListener(type, (event) => listener(/** @type {CustomEvent} */ (event).detail));
}
