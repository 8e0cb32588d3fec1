// Builds a document's pages: a canvas for each, under its lines of text, which can be found, selected and read aloud.

import { documentLines, documentPictures, papers } from "./document_parts.js";
import { page } from "./safe_dom.js";

/** @import { DocumentPage, Rect, ShowDocument, TextLine } from "./orders.js" */
/** @typedef {{canvas: HTMLCanvasElement, width: number, lines: HTMLElement[]}} Paper */

/** In CSS pixels to the point. */
const LARGEST_SCALE = 1.5;
const SMALLEST_SCALE = 0.5;
const SHEET_SCALE = 1.3;
const MARGIN = 16;
/** Each line is set at this size and then scaled to its box, so that no rounding of small type adds up. */
const FONT = '40px "Liberation Sans", Arial, sans-serif';
/** The extractor takes an element with very many children for a list that runs from top to bottom. */
const LINES_IN_A_GROUP = 200;

const STYLE = `
  html { background: #e3e6ea; color: #1d2228; font: 14px system-ui, sans-serif; height: auto; overflow: auto }
  body { margin: 0; width: fit-content; min-width: 100%; height: auto; overflow: visible }
  header { display: flex; gap: 16px; align-items: center; justify-content: center; padding: 8px ${MARGIN}px; max-width: 90vw; min-height: 16px; margin: auto }
  header p { margin: 0 }
  header:only-child { flex-direction: column; padding-top: 20vh; font-size: 16px; text-align: center }
  section { position: relative; margin: 0 auto ${MARGIN}px; background: white; contain: strict }
  canvas { position: absolute; width: 100%; height: 100% }
  section p, figure { position: absolute; margin: 0; white-space: pre; transform-origin: 0 0 }
  figure { pointer-events: none }
  .painted p { font: ${FONT}; color: transparent }
  .painted p::selection { background: rgb(0 90 255 / 0.3) }
  .sheet { margin-bottom: 0 }
  .sheet p { font: 13px/15px "DejaVu Sans Mono", "Liberation Mono", monospace }
  .sheet .head { font-weight: bold }
  @media print {
    html { background: none }
    header { display: none }
    section { margin: 0 auto; break-inside: avoid }
  }`;

/** @param {HTMLElement} element @param {Rect} rect @param {number} scale */
function place(element, [left, top], scale, more = "") {
  element.style.cssText = `left: ${left * scale}px; top: ${top * scale}px; ${more}`;
  return element;
}

/** @param {TextLine} line @param {number} scale @param {CanvasRenderingContext2D | null} ruler absent on a sheet */
function lineElement(line, scale, ruler) {
  const element = Object.assign(page.createElement("p"), { textContent: line.text });
  documentLines.set(element, { line, isPainted: ruler !== null });
  if (line.markup === "head") element.className = "head";
  if (!ruler) return place(element, line.rect, scale);
  const { width, fontBoundingBoxAscent, fontBoundingBoxDescent } = ruler.measureText(line.text);
  const height = fontBoundingBoxAscent + fontBoundingBoxDescent;
  const stretch = [(line.rect[2] * scale) / (width || 1), (line.rect[3] * scale) / height];
  return place(element, line.rect, scale, `line-height: ${height}px; transform: scale(${stretch})`);
}

/** @param {DocumentPage} content @param {number} scale @param {CanvasRenderingContext2D | null} ruler */
function pageElement({ size, lines, pictures }, scale, ruler) {
  const section = Object.assign(page.createElement("section"), { className: ruler ? "painted" : "sheet" });
  const sized = (/** @type {number[]} */ [width = 0, height = 0]) =>
    `width: ${Math.round(width * scale)}px; height: ${Math.round(height * scale)}px`;
  section.style.cssText = sized(size);
  const canvas = page.createElement("canvas");
  papers.add(canvas);
  if (ruler) section.append(canvas);
  for (const rect of pictures) {
    documentPictures.add(section.appendChild(place(page.createElement("figure"), rect, scale, sized(rect.slice(2)))));
  }
  const elements = lines.map((line) => lineElement(line, scale, ruler));
  for (let first = 0; first < elements.length; first += LINES_IN_A_GROUP) {
    section.appendChild(page.createElement("div")).append(...elements.slice(first, first + LINES_IN_A_GROUP));
  }
  return { section, paper: { canvas, width: Math.round(size[0] * scale), lines: elements } };
}

/**
 * Replaces whatever the frame shows. Its styles come through the CSSOM, which no policy of the site's forbids.
 * @param {ShowDocument} order @param {() => void} save
 * @returns {Paper[]} the pages that need painting
 */
export function layOutDocument({ title, note, saveLabel, kind, pages }, save) {
  const header = page.createElement("header");
  header.appendChild(page.createElement("p")).textContent = note;
  if (saveLabel) {
    const button = header.appendChild(Object.assign(page.createElement("button"), { textContent: saveLabel }));
    button.addEventListener("click", (event) => event.isTrusted && save());
  }
  const ruler = kind === "sheet" ? null : page.createElement("canvas").getContext("2d");
  if (ruler) ruler.font = FONT;
  // The frame may not have been laid out yet.
  const room = (innerWidth || Number.POSITIVE_INFINITY) - 3 * MARGIN;
  const fitting = (/** @type {number} */ width) => Math.max(Math.min(room / width, LARGEST_SCALE), SMALLEST_SCALE);
  const built = pages.map((content) => pageElement(content, ruler ? fitting(content.size[0]) : SHEET_SCALE, ruler));

  const [styles, body, position] = [new CSSStyleSheet(), page.createElement("body"), { left: scrollX, top: scrollY }];
  styles.replaceSync(STYLE);
  document.adoptedStyleSheets = [styles];
  body.append(header, ...built.map(({ section }) => section));
  page.documentElement.replaceChildren(page.createElement("head"), body);
  document.title = title;
  scrollTo(position);
  return ruler ? built.map(({ paper }) => paper) : [];
}
