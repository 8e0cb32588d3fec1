// The way in which an order fails.

/** @import { ActionError } from "./orders.js" */

/** An expected failure. Its message is a name that the app knows, never page text. */
export class Failure extends Error {
  /** @param {ActionError} reason */
  constructor(reason) {
    super(reason);
    this.reason = reason;
  }
}
