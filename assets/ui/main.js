// Puts the interface together. Each part listens for the updates that concern it.

import { send } from "./bridge.js";
import { composer } from "./composer.js";
import { conversation } from "./conversation.js";
import { element } from "./dom.js";
import { footer, header } from "./frame.js";
import { monitor } from "./monitor.js";
import { notices } from "./notices.js";
import { pageArea } from "./page-area.js";
import { questions } from "./questions.js";
import { offerSettings } from "./settings.js";
import { tabs } from "./tabs.js";
import { toolbar } from "./toolbar.js";
import { text } from "./words.js";

const panel = [header(), notices(), monitor(), conversation(), questions(), composer(), footer()];
document.body.append(
  element("div", { class: "browser" }, toolbar(), tabs(), pageArea()),
  element("aside", { class: "panel", "aria-label": text("panel.label") }, ...panel),
);
offerSettings();

// Away from text, the context menu would offer to reload the interface.
document.addEventListener("contextmenu", (event) => {
  const editable = event.target instanceof HTMLInputElement || event.target instanceof HTMLTextAreaElement;
  if (!editable && getSelection()?.isCollapsed) event.preventDefault();
});

send({ type: "ready" });
