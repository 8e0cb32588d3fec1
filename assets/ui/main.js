// Puts the interface together. Each part listens for the updates that concern it.

import { questions } from "./approvals.js";
import { on, send } from "./bridge.js";
import { conversation } from "./conversation.js";
import { documentLock } from "./document-lock.js";
import { element } from "./dom.js";
import { agentBar } from "./goal-input.js";
import { notices } from "./notices.js";
import { pageArea } from "./page-area.js";
import { footer, header } from "./panel-controls.js";
import { dock, panel } from "./panel-frame.js";
import { passwordBars } from "./password-bars.js";
import { permission } from "./permission.js";
import { previewBar } from "./preview.js";
import { levelIndicator } from "./privacy-level.js";
import { lackBar, trackerBar } from "./site-bars.js";
import { monitor } from "./step-monitor.js";
import { tabs } from "./tabs.js";
import { toolbar } from "./toolbar.js";
import { LANGUAGE } from "./translations.js";

document.documentElement.lang = LANGUAGE;
const bars = [previewBar(), permission(), passwordBars(), trackerBar(), lackBar(), documentLock()];
const [messages, goalBox, foot] = [notices(), agentBar(), footer()];
document.body.append(
  element("div", { class: "browser" }, tabs(), toolbar(), ...bars, pageArea(), dock),
  panel(
    [header(), levelIndicator(), messages, monitor(), conversation(), questions(), goalBox, foot],
    [messages, goalBox, foot],
  ),
);

on("preferences", (chosen) => {
  // Until the first updates, a frame would be drawn for nothing.
  document.body.hidden = false;
  document.documentElement.dataset.theme = chosen.theme;
  document.body.classList.toggle("private", chosen.private);
  document.body.classList.toggle("beside", chosen.isBeside);
});

// The interface's own pages are loaded when they are first wanted, so that the window starts sooner.
on("sheet", async ({ sheet }) => (await import(`./sheets/${sheet}.js`)).open());
on("providers", async (update) => (await import("./sheets/providers.js")).open(update));
on("draft", async (update) => (await import("./sheets/routine-editor.js")).open(update));
on("receipt", async (update) => (await import("./sheets/receipt.js")).open(update));

// Away from text, the context menu would offer to reload the interface.
document.addEventListener("contextmenu", (event) => {
  const editable = event.target instanceof HTMLInputElement || event.target instanceof HTMLTextAreaElement;
  if (!editable && getSelection()?.isCollapsed) event.preventDefault();
});

send({ type: "ready" });
