// The script that runs in every frame: the function behind each order, and the start.

import { activity, nextFrame, startWatching, verify } from "./change_watcher.js";
import { serve } from "./channel.js";
import { watchContextMenu } from "./context_menu.js";
import { isPdf } from "./document_parts.js";
import {
  awaitPainted,
  awaitViewerRequest,
  paintPage,
  readPdfBody,
  showDocument,
  takeOverPdf,
} from "./document_viewer.js";
import { examine } from "./element_info.js";
import {
  beginTyping,
  choose,
  dragAndDrop,
  endTyping,
  focus,
  focusFrame,
  hasFocus,
  insertText,
  readBack,
} from "./field_edit.js";
import { dropFile } from "./file_drop.js";
import { frameSources, linesAhead, locate, read, readOutline } from "./frame_content.js";
import { aim, aimThroughFrame, outline, outOfFrame, pointInFrame } from "./hit_test.js";
import { awaitInput, installShield, lowerShield, raiseShield, releaseSubmits } from "./input_shield.js";
import { watchPageNeeds } from "./page_needs.js";
import { selectPassage, writePassage } from "./passage_edit.js";
import { typeAtOnce } from "./quick_typing.js";
import { record, watchGestures } from "./recorder.js";
import { findText, revealInFrame, scroll, showMatch } from "./scrolling.js";
import { fillSignIn, findSignIn, watchSignIns } from "./sign_in.js";
import { listControls, readPointedTable, readTables } from "./tables.js";
import { anchorsIn } from "./user_marks.js";
import { watchValidation } from "./validation.js";

/** @import { Handlers } from "./channel.js" */

/** @type {Handlers} */
const HANDLERS = {
  activity,
  nextFrame,
  locate,
  read,
  readOutline,
  record,
  verify,
  linesAhead,
  readTables,
  readPointedTable,
  listControls,
  anchorsIn,
  frameSources,
  examine,
  readBack,
  aim,
  aimThroughFrame,
  pointInFrame,
  outOfFrame,
  outline,
  raiseShield,
  awaitInput,
  lowerShield,
  releaseSubmits,
  hasFocus,
  focus,
  focusFrame,
  beginTyping,
  insertText,
  typeAtOnce,
  selectPassage,
  writePassage,
  endTyping,
  choose,
  dragAndDrop,
  dropFile,
  scroll,
  findText,
  showMatch,
  revealInFrame,
  findSignIn,
  fillSignIn,
  readPdfBody,
  showDocument,
  awaitViewerRequest,
  paintPage,
  awaitPainted,
};

installShield();
startWatching();
watchValidation();
watchGestures();
watchContextMenu();
watchPageNeeds();
watchSignIns();
if (isPdf()) takeOverPdf();
serve(HANDLERS, isPdf());
