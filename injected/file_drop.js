// Gives a file to a zone that takes one only by a drop.

import { bytesOf } from "./base64.js";
import { Failure } from "./failure.js";
import { exposedPoint, permittedTarget } from "./hit_test.js";
import { elementAt, plain } from "./safe_dom.js";

/** @import { DropFile } from "./orders.js" */

/** @param {DropFile} order */
export function dropFile({ permitted, name, kind, base64 }) {
  const target = permittedTarget(permitted);
  const [clientX, clientY] = exposedPoint(target);
  const zone = plain(elementAt(clientX, clientY) ?? target.element);
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([bytesOf(base64)], name, { type: kind }));
  const isTaken = (/** @type {string} */ type) =>
    !zone.dispatchEvent(
      new DragEvent(type, { bubbles: true, cancelable: true, composed: true, dataTransfer, clientX, clientY }),
    );
  isTaken("dragenter");
  if (!isTaken("dragover")) throw new Failure("noEffect");
  isTaken("drop");
}
