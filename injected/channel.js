// Takes orders from the app by long polling, in every frame. Orders are data: nothing that arrives is run as script.

import { Failure } from "./failure.js";

/** @import { FrameNotice, Orders } from "./orders.js" */

/**
 * @template Reply
 * @typedef {Reply extends null ? void | null : Reply} Returned what a function gives for this reply, where nothing is `null`
 */

/** @typedef {{[Name in keyof Orders]: (order: Orders[Name][0]) => Returned<Orders[Name][1]> | Promise<Returned<Orders[Name][1]>>}} Handlers */

/**
 * An unknown order fails, so that the app never takes it for done. No error's own message leaves the page.
 * @param {Record<string, (order: any) => unknown>} handlers
 * @param {{id: number, name: string, order: unknown}} sent
 */
export async function replyTo(handlers, { id, name, order }) {
  try {
    const handler = Object.hasOwn(handlers, name) && handlers[name];
    if (!handler) throw new Failure("broken");
    return { kind: "answer", id, value: (await handler(order)) ?? null };
  } catch (error) {
    return { kind: "failure", id, failure: error instanceof Failure ? error.reason : "broken" };
  }
}

/**
 * Half of a surrogate pair is no valid JSON text to the app.
 * @param {object} message
 */
export function wellFormedJson(message) {
  return JSON.stringify(message).replace(/\\\\|\\ud[89a-f][\da-f]{2}/g, (found) =>
    found.length > 2 ? "\ufffd" : found,
  );
}

const [frame] = crypto.getRandomValues(new Uint32Array(1));

/** @param {{kind: string} & Record<string, unknown>} message */
export function post(message) {
  return postToApp(wellFormedJson({ frame, ...message }), message.kind === "poll");
}

/** @param {FrameNotice} value */
export function notify(value) {
  post({ kind: "notice", value });
}

/**
 * @param {Handlers} handlers
 * @param {boolean} isPdf
 */
export async function serve(handlers, isPdf) {
  addEventListener("pagehide", () => post({ kind: "farewell" }));
  const pdf = isPdf ? location.href : null;
  for (;;) {
    const orders = await post({ kind: "poll", top: window === window.parent ? location.href : null, pdf });
    if (!orders) return;
    for (const order of JSON.parse(orders)) {
      // A reply can be too long to serialise.
      const broken = () => post({ kind: "failure", id: order.id, failure: "broken" });
      replyTo(handlers, order).then(post).catch(broken);
    }
  }
}
