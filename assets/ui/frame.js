// The panel's top and bottom: Stop and New task, and who plans and where detection runs.

import { on, send } from "./bridge.js";
import { button, element, fill, icon } from "./dom.js";
import { text } from "./words.js";

export function header() {
  const stop = button("stop", () => send({ type: "stop" }), icon("stop"), text("panel.stop"));
  const newTask = button("quiet", () => send({ type: "newTask" }), icon("plus"), text("panel.newTask"));
  stop.disabled = newTask.disabled = true;

  on("started", () => {
    stop.disabled = newTask.disabled = false;
  });
  on("finished", () => {
    stop.disabled = true;
  });
  on("cleared", () => {
    stop.disabled = newTask.disabled = true;
  });
  return element("header", { class: "head" }, element("h1", {}, icon("shield"), text("app.name")), newTask, stop);
}

export function footer() {
  const planner = element("p", { role: "status" });
  const device = element("p");

  on("preferences", (chosen) => {
    const mode = text(`mode.${chosen.mode}`);
    planner.title = text(chosen.local ? "model.local" : "model.remote", { value: chosen.planner });
    fill(planner, text("status.planner", { planner: chosen.planner, mode }));
  });
  on("models", (models) => {
    device.title = models.state === "ready" ? text("status.device", { device: models.device }) : text("status.loading");
    fill(device, device.title);
  });
  return element("footer", { class: "foot" }, planner, device);
}
