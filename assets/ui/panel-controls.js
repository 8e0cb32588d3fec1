// The panel's top and bottom: the controls of a task, and who plans and where detection runs.

import { on, send } from "./bridge.js";
import { button, element, fill, icon } from "./dom.js";
import { text } from "./translations.js";

export function header() {
  const newTask = button("quiet small", () => send({ type: "newTask" }), icon("plus"), text("panel-new-task"));
  const preview = button(
    "see",
    () => send({ type: "togglePreview" }),
    icon("eye"),
    element("span", {}, text("picture-heading")),
  );
  preview.title = `${text("picture-heading")} (Ctrl+E)`;
  preview.setAttribute("aria-label", text("picture-heading"));
  const running = element(
    "div",
    { class: "row running" },
    button("", () => send({ type: "pause" }), icon("pause"), text("panel-pause")),
    button("", () => send({ type: "takeOver" }), text("panel-take-over")),
    button("stop", () => send({ type: "stop" }), icon("stop"), text("panel-stop")),
  );
  newTask.disabled = running.hidden = true;

  on("started", ({ work }) => {
    [running.hidden, newTask.disabled] = [work === "recording", false];
  });
  on("finished", () => {
    running.hidden = true;
  });
  on("cleared", () => {
    running.hidden = newTask.disabled = true;
  });
  on("page", (page) => {
    preview.disabled = !page.address || page.failure !== null;
  });
  const name = element("h1", {}, icon("shield"), text("app-name"));
  return element(
    "header",
    { class: "head" },
    name,
    newTask,
    element("div", { class: "row controls" }, preview, running),
  );
}

export function footer() {
  const planner = element("p", { role: "status" });
  const device = element("p");
  const link = element("p", { class: "link" });

  on("preferences", (chosen) => {
    const words = text("status-planner", { planner: chosen.planner, mode: text(`mode-${chosen.mode}`) });
    planner.title = text(chosen.local ? "model-local" : "model-remote", { planner: chosen.planner });
    if (planner.textContent !== words) fill(planner, words);
  });
  on("models", (models) => {
    device.title = models.state === "ready" ? text("status-device", { device: models.device }) : text("status-loading");
    fill(device, device.title);
  });
  on("pointed", (pointed) => fill(link, pointed.link || null));
  on("tabs", () => fill(link));
  return element("footer", { class: "foot" }, planner, device, link);
}
