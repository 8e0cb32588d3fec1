// Shows a document that the app has read, and asks it for the picture of each page that comes near the viewport.

import { bytesOf } from "./base64.js";
import { layOutDocument } from "./document_layout.js";

/** @import { Paper } from "./document_layout.js" */
/** @import { AwaitPainted, PaintPage, ReadPdfBody, ShowDocument, ViewerRequest } from "./orders.js" */

/** In screens: how far beyond the viewport pages are painted, and how far they stay so. */
const AHEAD = 1.5;
const KEPT = 6;

/** @type {Paper[]} */
let papers = [];
/** @type {Set<Paper>} */
const painted = new Set();
/** @type {{above: number, below: number, done: () => void}[]} */
let waiting = [];
let isSaveWanted = false;
let isPrinting = false;
/** @type {((request: ViewerRequest) => void) | undefined} */
let answer;

/** In screens, and negative above the viewport. @param {Paper} paper */
function distanceOf({ canvas }) {
  const { top, bottom } = (canvas.parentElement ?? canvas).getBoundingClientRect();
  return (Math.max(top - innerHeight, 0) + Math.min(bottom, 0)) / (innerHeight || 1);
}

/** The nearest page within this reach that is yet to be painted. @param {{above: number, below: number}} reach */
function nextWithin({ above, below }) {
  const blank = papers.filter((paper) => !painted.has(paper)).map((paper) => ({ paper, far: distanceOf(paper) }));
  const near = blank.filter(({ far }) => -above <= far && far <= below);
  return near.sort((a, b) => Math.abs(a.far) - Math.abs(b.far))[0]?.paper;
}

function update() {
  for (const paper of isPrinting ? [] : painted) {
    if (Math.abs(distanceOf(paper)) <= KEPT) continue;
    paper.canvas.getContext("bitmaprenderer")?.transferFromImageBitmap(null);
    painted.delete(paper);
  }
  waiting = waiting.filter((reach) => nextWithin(reach) ?? reach.done());
  const next = nextWithin(waiting[0] ?? { above: AHEAD, below: AHEAD });
  if (!answer || !(next || isSaveWanted)) return;
  answer(next && !isSaveWanted ? { type: "paint", page: papers.indexOf(next), width: next.width } : { type: "save" });
  [answer, isSaveWanted] = [undefined, false];
}

function save() {
  isSaveWanted = true;
  update();
}

/** The zoom may have changed. */
function repaint() {
  painted.clear();
  update();
}

function endPrinting() {
  isPrinting = false;
}

const emptier = new MutationObserver(() => document.body?.replaceChildren());

/** @type {Promise<ArrayBuffer> | undefined} */
let body;

/** In a frame that has loaded a PDF, where an engine may want to put a viewer of its own. */
export function takeOverPdf() {
  if (window !== window.parent) body = framedPdfBody();
  else emptier.observe(document, { childList: true, subtree: true });
}

/** @param {ReadPdfBody} order */
export async function readPdfBody({ from, most }) {
  const part = new Uint8Array((await body) ?? new ArrayBuffer(0)).subarray(from, from + most);
  if (part.length < most) body = undefined;
  let text = "";
  for (let at = 0; at < part.length; at += 8192) text += String.fromCharCode(...part.subarray(at, at + 8192));
  return btoa(text);
}

/** @param {ShowDocument} order */
export function showDocument(order) {
  emptier.disconnect();
  papers = layOutDocument(order, save);
  addEventListener("scroll", update);
  addEventListener("resize", repaint);
  addEventListener("afterprint", endPrinting);
  repaint();
  return window.origin;
}

/** @returns {Promise<ViewerRequest>} */
export function awaitViewerRequest() {
  return new Promise((resolve) => {
    answer = resolve;
    update();
  });
}

/** @param {PaintPage} order */
export async function paintPage({ page, png, unseen }) {
  const paper = papers[page];
  if (!paper) return;
  try {
    for (const line of png === null ? paper.lines : unseen.flatMap((at) => paper.lines[at] ?? [])) line.remove();
    if (png === null) return;
    const picture = await createImageBitmap(new Blob([bytesOf(png)], { type: "image/png" }));
    paper.canvas.getContext("bitmaprenderer")?.transferFromImageBitmap(picture);
  } finally {
    painted.add(paper);
    update();
  }
}

/** @param {AwaitPainted} order @returns {Promise<void>} */
export function awaitPainted({ screensBelow }) {
  isPrinting ||= screensBelow === null;
  const [above, below] = screensBelow === null ? [Infinity, Infinity] : [0.25, screensBelow];
  return new Promise((done) => {
    waiting.push({ above, below, done });
    update();
  });
}
