// Notices when the page changes: to know when it has settled, and whether a snapshot matches what was read.

import { isPdf } from "./document_parts.js";
import { boxOf, textBox } from "./element_geometry.js";
import { heldText, onceConcealed } from "./fields.js";
import { isUndrawn } from "./loading_signs.js";
import { common, grown, isEmpty, sameBox, toRect, union, viewportBox } from "./rects.js";
import { page, plain } from "./safe_dom.js";

/** @import { Box } from "./rects.js" */
/** @import { PageWalk } from "./page_walk.js" */

/** @typedef {{node: Text | Element, box: Box, text: string}} Appearance how something looked when it was read */

/** If the app never verifies, the page's animations resume after this long. */
const LONGEST_HOLD_MS = 3000;
const MOST_RECHECKS = 12;

let changes = 0;
let changedAt = Number.NEGATIVE_INFINITY;
let leavingAt = Number.NEGATIVE_INFINITY;
let plannedSubmits = 0;
/** @type {Hold | undefined} */
let hold;

/** @param {Text | Element} node @returns {Appearance} */
function appearanceOf(node) {
  if (node instanceof Text) return { node, box: textBox(node), text: node.data };
  return {
    node,
    box: boxOf(node),
    text: `${heldText(node)} ${/** @type {HTMLInputElement} */ (node).checked === true}`,
  };
}

function scrollPosition() {
  return [scrollX, scrollY, innerWidth, innerHeight].join();
}

/** The time between reading the page and verifying its snapshot. */
class Hold {
  /** @type {Box[]} */
  unstable = [];
  /** @type {Appearance[]} */
  appearances = [];
  position = scrollPosition();
  #rechecks = 0;
  // Animations stand still meanwhile, so that the picture shows their text where it was read.
  #held = page
    .getAnimations()
    .filter((animation) => animation.playState === "running")
    .map((animation) => ({ animation, rate: animation.playbackRate }));
  #timer = setTimeout(() => this.release(), LONGEST_HOLD_MS);

  constructor() {
    for (const { animation } of this.#held) animation.playbackRate = 0;
  }

  release() {
    clearTimeout(this.#timer);
    for (const { animation, rate } of this.#held.splice(0)) animation.playbackRate = rate;
    if (hold === this) hold = undefined;
  }

  recheck() {
    for (const before of this.appearances) {
      const now = appearanceOf(before.node);
      if (now.text === before.text && sameBox(now.box, before.box)) continue;
      this.unstable.push(grown(union(before.box, now.box), 2));
      Object.assign(before, now);
    }
  }

  /**
   * Text can come and go again before the check, so each change is measured as it happens.
   * @param {MutationRecord[]} records
   */
  notice(records) {
    for (const { type, target, addedNodes } of records) {
      for (const node of type === "characterData" ? [target] : addedNodes) {
        if ((node instanceof Text || node instanceof Element) && plain(node).textContent?.trim())
          this.unstable.push(appearanceOf(node).box);
      }
    }
    if (this.#rechecks++ < MOST_RECHECKS) this.recheck();
  }
}

function noteChange() {
  changes += 1;
  changedAt = performance.now();
}

/** @param {MutationRecord[]} records */
function onMutations(records) {
  if (!records.length) return;
  for (const { attributeName, oldValue, target } of records) {
    if (attributeName === "type" && oldValue?.toLowerCase() === "password") onceConcealed.add(target);
  }
  noteChange();
  hold?.notice(records);
}

const observer = new MutationObserver(onMutations);

/** @param {Node} root */
export function observe(root) {
  observer.observe(root, {
    subtree: true,
    childList: true,
    characterData: true,
    attributes: true,
    attributeOldValue: true,
  });
}

export function startWatching() {
  observe(document);
  addEventListener("beforeunload", () => {
    leavingAt = performance.now();
  });
  // A form goes in a task of its own, which is queued after this event and so runs between the two timers.
  const planSubmit = () => {
    plannedSubmits += 1;
    setTimeout(() => setTimeout(() => --plannedSubmits));
  };
  addEventListener("formdata", planSubmit, true);
}

/** @param {() => PageWalk} walkPage */
export function walkAndHold(walkPage) {
  onMutations(observer.takeRecords());
  hold?.release();
  hold = new Hold();
  const walk = walkPage();
  const boxed = walk.entries.filter((entry) => entry.field || entry.frame);
  hold.appearances = [...walk.texts, ...[...boxed, ...walk.pictures].map(({ element }) => element)].map(appearanceOf);
  return walk;
}

/** The areas that changed since the page was read, or `null` where none of the picture can be trusted. */
export function verify() {
  onMutations(observer.takeRecords());
  const held = hold;
  held?.recheck();
  held?.release();
  if (held?.position !== scrollPosition()) return null;
  return held.unstable
    .map((box) => common(box, viewportBox()))
    .filter((box) => !isEmpty(box))
    .map(toRect);
}

/** Scroll handlers run just before the next frame is drawn. */
export async function nextFrame() {
  await new Promise(requestAnimationFrame);
}

/** Signs that the page is still at work. */
export function activity() {
  onMutations(observer.takeRecords());
  const ending = (/** @type {Animation} */ animation) =>
    animation.playState === "running" &&
    Number(animation.effect?.getComputedTiming().endTime) < 1000 &&
    movesOrFades(animation);
  return {
    changes,
    quietMs: Math.min(performance.now() - changedAt, 1e6),
    parsing: page.readyState === "loading" && !isPdf(),
    leavingMs: plannedSubmits > 0 ? 0 : Math.min(performance.now() - leavingAt, 1e6),
    animating: page.getAnimations().some(ending),
    undrawn: !isPdf() && isUndrawn(changes),
  };
}

/**
 * A colour that is still changing hides nothing.
 * @param {Animation} animation
 */
function movesOrFades(animation) {
  return !(
    animation instanceof CSSTransition &&
    /color|shadow|outline|background|border|fill|stroke/.test(animation.transitionProperty)
  );
}
