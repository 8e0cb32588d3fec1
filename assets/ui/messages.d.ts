// Generated from the Rust types by `make types`. Do not edit.

export type ApprovalCard = { of: ApprovalKind, reason: string, values: Array<[string, string]>, destination: string | null, warning: string | null, picture: string | null,
/**
 * The labels of those values that may be corrected.
 */
correctable: Array<string>,
/**
 * See `Approval::rest`.
 */
rest: Array<[string, string]> | null, };

export type ApprovalKind = "send" | "action" | "reveal" | "batch" | "check" | "your-turn";

export type AttachmentListing = { name: string,
/**
 * Its text, with ` | ` between the parts of a row.
 */
lines: Array<string>,
/**
 * Lines are left out: most rows of a long table, or the end of a long file.
 */
abridged?: boolean, };

export type AuditEntry = {
/**
 * In UTC. It is set when the entry is stored.
 */
time: string, task: string, origin: string, goal: string, model: string, event: string, detail: string, result: string,
/**
 * Counts by category.
 */
hidden: { [key in string]: number },
/**
 * Of a request that was sent, its privacy level and why it had that one.
 */
level: string, reason: string, };

export type Bookmark = { title: string, url: string, };

export type Category = "NAME" | "EMAIL" | "PHONE" | "ADDRESS" | "DOB" | "USERNAME" | "AMOUNT" | "PAN" | "AADHAAR" | "SSN" | "PASSPORT" | "CARD" | "ACCOUNT" | "IBAN" | "UPI" | "IP" | "ID" | "SENSITIVE" | "PRIVATE" | "SECRET" | "FACE" | "CODE" | "NUMBER" | "TEXT" | "RESULT";

export type ColumnKind = "text" | "number" | "date";

export type ColumnListing = { name: string, kind: ColumnKind, };

export type Command = { "type": "ready" } | { "type": "placePage" } & Margins | { "type": "floatOverPage", area: [number, number, number, number] | null, } | { "type": "coverPage", covered: boolean, } | { "type": "showSheet", sheet: Sheet, } | { "type": "focus", on: Focus, } | { "type": "focusPage" } | { "type": "edit", command: EditCommand, } | { "type": "newWindow" } | { "type": "closeWindow" } | { "type": "toggleFullScreen" } | { "type": "togglePanel" } | { "type": "quit" } | { "type": "open", address: string, } | { "type": "openDemo", site: number, } | { "type": "chooseFileToOpen" } | { "type": "openDownload", name: string, } | { "type": "unlockDocument", password: Raw, } | { "type": "back" } | { "type": "forward" } | { "type": "reload" } | { "type": "stopLoading" } | { "type": "newTab" } | { "type": "reopenTab" } | { "type": "switchTab", id: number, } | { "type": "cycleTabs", by: number, } | { "type": "moveTab", id: number, place: number, } | { "type": "closeTab", id: number | null, } | { "type": "newPrivateWindow" } | { "type": "find", words: Raw | null, backwards: boolean, } | { "type": "zoom", steps: number, } | { "type": "print" } | { "type": "savePage" } | { "type": "openInOtherBrowser" } | { "type": "becomeDefaultBrowser" } | { "type": "answerPermission", id: number, allowed: boolean, } | { "type": "cancelDownload", id: number, } | { "type": "showDownloadsFolder" } | { "type": "toggleBookmark" } | { "type": "removeBookmark", url: string, } | { "type": "suggest", typed: string, } | { "type": "searchHistory", words: string, } | { "type": "forgetVisit", url: string, } | { "type": "clearHistory" } | { "type": "clearBrowsingData" } | { "type": "blockTrackersHere", blocks: boolean, } | { "type": "updateTrackers" } | { "type": "fillPassword", username: string | null, } | { "type": "savePassword", username: string, } | { "type": "declinePassword", forGood: boolean, } | { "type": "showPassword", origin: string, username: string, } | { "type": "removePassword", origin: string, username: string, } | { "type": "offerPasswordsAgain", origin: string, } | { "type": "importPasswords" } | { "type": "runGoal", goal: Raw, } | { "type": "chooseAttachments" } | { "type": "detach", index: number, } | { "type": "resume" } | { "type": "stop" } | { "type": "pause" } | { "type": "takeOver" } | { "type": "newTask" } | { "type": "answer", question: number, answer: UserAnswer, } | { "type": "showReceipt", id: number, } | { "type": "saveReceipt", id: number | null, } | { "type": "toggleRecording" } | { "type": "draftRoutine", routine: Routine | null, } | { "type": "saveRoutine", routine: Routine, } | { "type": "deleteRoutine", name: string, } | { "type": "exportRoutine", name: string, } | { "type": "importRoutine" } | { "type": "runRoutine", name: string, rows: RowChoice, afresh: boolean, } | { "type": "exportResults", asCsv: boolean, } | { "type": "keepGoals", kept: boolean, } | { "type": "forgetGoals" } | { "type": "togglePreview" } | { "type": "markArea", area: Rect, scope: NewMarkScope, } | { "type": "markWord", word: Raw, scope: NewMarkScope, } | { "type": "unmark", id: string, } | { "type": "unhide", preview: number, mask: number, } | { "type": "rememberAlarm", preview: number, mask: number, } | { "type": "forgetAlarm", id: string, } | { "type": "setLevelHere", level: Level | null, } | { "type": "setLevelEverywhere", level: Level, } | { "type": "resetSiteLevel", site: string, } | { "type": "toggleThisSite" } | { "type": "setSiteClosed", site: string, closed: boolean, } | { "type": "describePerson", person: Person, details: { [key in FieldName]?: string }, } | { "type": "addDocument", person: Person, label: string, } | { "type": "removeDocument", person: Person, label: string, } | { "type": "unlock", passphrase: Raw, } | { "type": "exportProfile", passphrase: Raw, } | { "type": "importProfile", passphrase: Raw, } | { "type": "eraseProfile" } | { "type": "searchAudit", words: string, } | { "type": "exportAudit", asCsv: boolean, } | { "type": "clearAudit" } | { "type": "setModel", id: string, } | { "type": "setMode", mode: Mode, } | { "type": "setLanguage", id: string | null, } | { "type": "setSwitch", switch: Switch, isOn: boolean, } | { "type": "setPanelWidth", width: number, } | { "type": "setSearch", address: string, } | { "type": "setEngine", engine: EngineChoice, } | { "type": "setTheme", theme: Theme, } | { "type": "refreshChoices" } | { "type": "connect", id: string, entered: ProviderForm, } | { "type": "fetchModels" };

export type ConnectionTest = { id: string, stage: TestStage, text: string, keySaved: boolean, };

export type Context = { url: string, title: string, elements: Array<Element>, viewport: Viewport,
/**
 * Listed only while more than one is open.
 */
tabs?: Array<Tab>, privacy: Level,
/**
 * Each table of the task so far, whole, whatever part of it is on screen.
 */
tables?: Array<TableListing>,
/**
 * The files that the user has attached to the task. Their tables are among `tables`.
 */
attachments?: Array<AttachmentListing>, };

export type DocumentLock = "untried" | "wrong-password";

export type Download = { id: number, name: string, progress: number, stage: DownloadStage, };

export type DownloadStage = "running" | "saved" | "cancelled" | "failed";

export type EarlierGoal = { goal: string,
/**
 * Empty where the goal did not end as done.
 */
answer: string,
/**
 * Local, to the second.
 */
time: string, };

export type EarlierGoals = { isKept: boolean,
/**
 * The latest comes last.
 */
goals: Array<EarlierGoal>, };

export type EditCommand = "Undo" | "Redo" | "Cut" | "Copy" | "Paste" | "SelectAll";

export type Element = { id: string, role: string, name: string, value: string | null, bbox: [number, number, number, number],
/**
 * The field's HTML type where it is not plain text: `email`, `date`, `number` and so on.
 */
inputType: string | null,
/**
 * The kind of personal data that the field asks for.
 */
expects: Category | null, options: Array<string> | null, optionGroups: Array<OptionGroup>,
/**
 * The browser's own message about a value that it will not send.
 */
problem: string | null, secret: boolean,
/**
 * Whether a secret field holds anything.
 */
filled: boolean | null, checked: boolean | null,
/**
 * Any of `disabled`, `required`, `readonly`, `invalid`, `focused`, `expanded`, `collapsed`, `selected`,
 * `pressed`, `current`, `unread`, `submits`, `covered`, `heading`, `message`, `more-above`, `more-below`,
 * `more-left`, `more-right` and `more-options`.
 */
states: Array<string>,
/**
 * Nearby text that tells this control from its twins.
 */
context: string | null, row: number | null, column: number | null, };

export type EngineChoice = "built-in" | "chromium";

export type Exported = { "table": Array<string> } | { "variable": string };

export type FailureKind = "certificate" | "network" | "crash";

export type FieldName = ProfileField | string;

export type Focus = "address" | "find" | "agent";

/**
 * Why a typed value cannot be kept as it is.
 */
export type InvalidField = { kind: FieldName, message: string,
/**
 * For an ambiguous date, what it may mean.
 */
readings: Array<string>, };

/**
 * Why a text, or what is left of it, is sent.
 */
export type KeepRule = "public-page" | "control" | "heading" | "label" | "help" | "date" | "count" | "numbered-name" | "price" | "checked-data";

/**
 * An element, by what a person would know it by.
 */
export type Landmark = { role: string, label: string,
/**
 * A text that must stand with it: its group's question, a cell of its row, or a value's label.
 */
context: string | null,
/**
 * The heading above it, which decides between elements that are otherwise alike.
 */
heading: string | null,
/**
 * Which it is of how many, where nothing else tells them apart.
 */
place: [number, number] | null, };

export type LegendEntry = { label: string, origin: string, parts: Array<string>,
/**
 * The value stands in the user's goal.
 */
fromGoal: boolean,
/**
 * For a value of the user's profile, whose it is: `me`, `mother`, `son 2`.
 */
owners: Array<string>,
/**
 * Parts of other placeholders that hold the same value, such as `NAME_2.first`.
 */
sameAs: Array<string>,
/**
 * A site greets the user by it, or the user has given it as their own.
 */
isUser: boolean, };

/**
 * From the least hidden to the most. The detectors run at each.
 */
export type Level = "public" | "personal" | "strict";

/**
 * What the user has chosen, and can choose, for the page in front.
 */
export type LevelChoices = { hasSite: boolean,
/**
 * `None` is automatic.
 */
forSite: Level | null,
/**
 * `Public` is automatic. No site goes below it.
 */
everywhere: Level,
/**
 * From the command line. Nothing goes below it.
 */
demanded: Level, };

export type ListedAlarm = { id: string, saved: boolean, origin: string, value: string, };

export type ListedMark = { id: string, scope: MarkScope, words: Array<string>, place: boolean, saved: boolean, };

export type ListedPerson = { person: Person, details: { [key in FieldName]?: string },
/**
 * Their labels.
 */
documents: Array<string>, };

export type LoadFailure = { kind: FailureKind, cause: string, };

export type LoaderState = { "state": "fetching", part: string, doneBytes: number, totalBytes: number, } | { "state": "loading" } | { "state": "ready", device: string, problems: Array<string>, };

/**
 * In the interface's CSS pixels.
 */
export type Margins = { top: number, right: number, bottom: number, windowWidth: number, };

export type MarkScope = { "kind": "page", "name": string } | { "kind": "site", "name": string } | { "kind": "everywhere" };

export type MessageId =
  | "about-credits"
  | "about-heading"
  | "about-purpose"
  | "about-version"
  | "action-error-at-end"
  | "action-error-bad-format"
  | "action-error-broken"
  | "action-error-changed"
  | "action-error-covered"
  | "action-error-disabled"
  | "action-error-gone"
  | "action-error-hidden"
  | "action-error-lapsed"
  | "action-error-no-effect"
  | "action-error-no-such-tab"
  | "action-error-not-editable"
  | "action-error-partly-typed"
  | "action-error-read-only"
  | "action-error-silent"
  | "action-error-too-large"
  | "action-error-too-large-to-drop"
  | "action-error-unconfirmed"
  | "action-error-unfocused"
  | "address-bookmark"
  | "address-closed"
  | "address-hint"
  | "address-hint-no-search"
  | "address-insecure"
  | "address-invalid"
  | "address-label"
  | "address-suggestions"
  | "address-unzoom"
  | "advice-certificate"
  | "advice-crash"
  | "advice-network"
  | "advice-retry"
  | "alignment-off"
  | "alignment-unchecked"
  | "app-locale"
  | "app-name"
  | "app-private-name"
  | "approval"
  | "approval-and"
  | "approval-file"
  | "approval-list"
  | "approval-list-item"
  | "approval-plain"
  | "ask-allow"
  | "ask-block"
  | "asked-action"
  | "asked-batch"
  | "asked-other"
  | "asked-reveal"
  | "asked-send"
  | "asking-confirm"
  | "asking-suggest"
  | "asking-trusted"
  | "attach-dialog"
  | "audit-clear"
  | "audit-clear-ask"
  | "audit-csv"
  | "audit-export-dialog"
  | "audit-heading"
  | "audit-intro"
  | "audit-json"
  | "audit-more"
  | "audit-no-goal"
  | "audit-no-match"
  | "audit-none"
  | "audit-search"
  | "batch-done-before"
  | "batch-left-out"
  | "batch-limits"
  | "batch-question"
  | "batch-strangers"
  | "batch-summary"
  | "because-address"
  | "because-deletes-selection"
  | "because-final"
  | "because-gives-profile"
  | "because-gives-value"
  | "because-hidden-control"
  | "because-leaves"
  | "because-loses-changes"
  | "because-many-guesses"
  | "because-money-or-loss"
  | "because-other-site"
  | "because-planner-asks"
  | "because-private-address"
  | "because-removes-item"
  | "because-saves-at-once"
  | "because-sends-field"
  | "because-sends-typed"
  | "because-submits"
  | "because-unknown-icon"
  | "because-uploads"
  | "because-value-in-address"
  | "bookmarks-heading"
  | "bookmarks-none"
  | "category-AADHAAR"
  | "category-ACCOUNT"
  | "category-ADDRESS"
  | "category-AMOUNT"
  | "category-CARD"
  | "category-CODE"
  | "category-DOB"
  | "category-EMAIL"
  | "category-FACE"
  | "category-IBAN"
  | "category-ID"
  | "category-IP"
  | "category-NAME"
  | "category-NUMBER"
  | "category-PAN"
  | "category-PASSPORT"
  | "category-PHONE"
  | "category-PRIVATE"
  | "category-RESULT"
  | "category-SECRET"
  | "category-SENSITIVE"
  | "category-SSN"
  | "category-TEXT"
  | "category-UPI"
  | "category-USERNAME"
  | "cell-empty"
  | "cell-error"
  | "cell-lost-zeros"
  | "cell-no-file"
  | "cell-no-part"
  | "cell-not-a-tick"
  | "cell-rounded"
  | "cell-too-long"
  | "certificate-other"
  | "certificate-other-site"
  | "certificate-out-of-date"
  | "certificate-unknown-authority"
  | "chromium-missing"
  | "chromium-not-there"
  | "clearing-clear"
  | "clearing-done"
  | "clearing-goes"
  | "clearing-heading"
  | "clearing-stays"
  | "clearing-this-window"
  | "colours-dark"
  | "colours-light"
  | "colours-system"
  | "compare-made-up-operand"
  | "compare-mixed-operands"
  | "compare-mixed-units"
  | "compare-no-placeholder"
  | "compare-not-numbers"
  | "compare-operand-count"
  | "compare-repeated-term"
  | "compare-typed-operand"
  | "default-become"
  | "default-failed"
  | "default-is"
  | "demo-cannot-listen"
  | "demo-connect"
  | "demo-failed"
  | "demo-heading"
  | "demo-label"
  | "demo-next"
  | "do-append"
  | "do-ask-human"
  | "do-back"
  | "do-click"
  | "do-close-tab"
  | "do-collect"
  | "do-compare"
  | "do-done"
  | "do-double-click"
  | "do-download"
  | "do-drag"
  | "do-export"
  | "do-fill"
  | "do-find"
  | "do-focus"
  | "do-forward"
  | "do-hover"
  | "do-navigate"
  | "do-nothing-valid"
  | "do-press"
  | "do-query"
  | "do-read"
  | "do-replace"
  | "do-request-input"
  | "do-reveal"
  | "do-scroll-down"
  | "do-scroll-left"
  | "do-scroll-right"
  | "do-scroll-up"
  | "do-select"
  | "do-set"
  | "do-switch-tab"
  | "do-tick"
  | "do-type"
  | "do-unnamed"
  | "do-untick"
  | "do-upload"
  | "do-wait"
  | "do-within"
  | "document-abridged"
  | "document-damaged"
  | "document-dialog"
  | "document-empty"
  | "document-heic"
  | "document-locked"
  | "document-locked-workbook"
  | "document-no-text"
  | "document-not-a-sheet"
  | "document-not-shown"
  | "document-not-utf8"
  | "document-pages"
  | "document-save"
  | "document-too-large"
  | "document-too-long-to-print"
  | "document-too-many-open"
  | "document-too-many-pages"
  | "document-too-many-pixels"
  | "document-too-slow"
  | "document-unfinished"
  | "document-unknown-format"
  | "document-wrong-password"
  | "does-change-security"
  | "does-delete"
  | "does-move-money"
  | "does-pay"
  | "does-send"
  | "download-cancelled"
  | "download-failed"
  | "download-running"
  | "download-saved"
  | "downloads-cancel"
  | "downloads-gone"
  | "downloads-heading"
  | "downloads-none"
  | "downloads-not-started"
  | "downloads-open"
  | "downloads-open-one"
  | "downloads-show"
  | "edit-copy"
  | "edit-cut"
  | "edit-paste"
  | "edit-redo"
  | "edit-select-all"
  | "edit-undo"
  | "editor-address"
  | "editor-context"
  | "editor-default"
  | "editor-down"
  | "editor-expects"
  | "editor-heading"
  | "editor-label"
  | "editor-may-be-empty"
  | "editor-name"
  | "editor-optional"
  | "editor-remove"
  | "editor-save"
  | "editor-steps"
  | "editor-steps-intro"
  | "editor-text"
  | "editor-up"
  | "editor-value-name"
  | "editor-values"
  | "editor-values-intro"
  | "engine-at-next-start"
  | "engine-built-in"
  | "engine-check-failed"
  | "engine-chromium"
  | "engine-replaced"
  | "event-action"
  | "event-outcome"
  | "event-request"
  | "everywhere-automatic"
  | "everywhere-personal"
  | "everywhere-strict"
  | "export-failed"
  | "export-saved"
  | "failure-certificate"
  | "failure-crash"
  | "failure-network"
  | "field-ambiguous-date"
  | "field-bad-label"
  | "field-not-a-date"
  | "field-not-a-pan"
  | "field-not-a-phone"
  | "field-not-an-aadhaar"
  | "field-not-an-address"
  | "field-secret"
  | "field-too-long"
  | "field-too-short"
  | "file-dialog"
  | "file-saved"
  | "file-unsaved"
  | "find-close"
  | "find-count"
  | "find-label"
  | "find-next"
  | "find-none"
  | "find-previous"
  | "gate-allow"
  | "gate-ask"
  | "gate-at-level"
  | "gate-block"
  | "gate-count"
  | "gate-hidden"
  | "gate-masks-painted"
  | "gate-no-picture"
  | "gate-passed"
  | "gate-passed-with-revealed"
  | "gate-picture-left-out"
  | "gate-residue"
  | "goal-attach"
  | "goal-attachments"
  | "goal-correct"
  | "goal-correction"
  | "goal-detach"
  | "goal-follow-up"
  | "goal-hint"
  | "goal-label"
  | "goal-quote"
  | "goal-run"
  | "goal-too-long"
  | "goal-waiting"
  | "goal-working"
  | "goals-forget"
  | "goals-forget-ask"
  | "goals-heading"
  | "goals-intro"
  | "goals-keep"
  | "goals-none"
  | "goals-use"
  | "hand-over-captcha"
  | "hand-over-form-captcha"
  | "hand-over-form-secret"
  | "help-goal"
  | "help-goal-heading"
  | "help-heading"
  | "help-hidden"
  | "help-hidden-heading"
  | "help-keys"
  | "help-routines"
  | "help-routines-heading"
  | "help-tables"
  | "help-tables-heading"
  | "here-automatic"
  | "here-personal"
  | "here-public"
  | "here-strict"
  | "hides-automatic"
  | "hides-personal"
  | "hides-public"
  | "hides-strict"
  | "history-clear"
  | "history-clear-ask"
  | "history-heading"
  | "history-intro"
  | "history-more"
  | "history-none"
  | "history-search"
  | "history-unkept"
  | "input-prompt"
  | "keep-checked-data"
  | "keep-control"
  | "keep-count"
  | "keep-date"
  | "keep-heading"
  | "keep-help"
  | "keep-label"
  | "keep-numbered-name"
  | "keep-price"
  | "keep-public-page"
  | "key-bad-character"
  | "key-keyring-locked"
  | "key-not-a-web-address"
  | "key-not-forgotten"
  | "key-not-in-keyring"
  | "key-not-in-profile"
  | "key-of-old-address"
  | "key-profile-locked"
  | "key-secret-in-address"
  | "key-too-long"
  | "kind-aadhaar"
  | "kind-address"
  | "kind-bank-account"
  | "kind-date-of-birth"
  | "kind-district"
  | "kind-driving-licence"
  | "kind-email"
  | "kind-gender"
  | "kind-health-id"
  | "kind-local-name"
  | "kind-name"
  | "kind-pan"
  | "kind-passport"
  | "kind-phone"
  | "kind-upi"
  | "kind-voter-id"
  | "lacks-calls"
  | "lacks-codec"
  | "lacks-passkeys"
  | "language-menu"
  | "language-names"
  | "language-system"
  | "language-tag"
  | "let-go-on"
  | "let-leave"
  | "let-open"
  | "let-say-yes"
  | "level-automatic"
  | "level-personal"
  | "level-public"
  | "level-strict"
  | "levels-alarms"
  | "levels-alarms-intro"
  | "levels-forget"
  | "levels-heading"
  | "levels-intro"
  | "levels-no-alarms"
  | "levels-no-sites"
  | "levels-overruled"
  | "levels-sites"
  | "levels-sites-intro"
  | "log-attached"
  | "log-label"
  | "log-receipt"
  | "log-relayed"
  | "log-resumed"
  | "log-timing"
  | "loss-faces"
  | "loss-text-detection"
  | "loss-text-recognition"
  | "marks-add"
  | "marks-close"
  | "marks-heading"
  | "marks-hidden"
  | "marks-intro"
  | "marks-marks"
  | "marks-no-site"
  | "marks-no-sites"
  | "marks-none"
  | "marks-not-a-site"
  | "marks-place"
  | "marks-place-with"
  | "marks-scope"
  | "marks-site"
  | "marks-sites"
  | "marks-sites-intro"
  | "marks-unsaved"
  | "marks-word"
  | "marks-word-length"
  | "menu-about"
  | "menu-address"
  | "menu-agent"
  | "menu-all-bookmarks"
  | "menu-ask-about"
  | "menu-attach"
  | "menu-audit"
  | "menu-back"
  | "menu-bookmark"
  | "menu-bookmarks"
  | "menu-clear"
  | "menu-close-site"
  | "menu-close-tab"
  | "menu-close-window"
  | "menu-confirm"
  | "menu-demo"
  | "menu-downloads"
  | "menu-edit"
  | "menu-export-table"
  | "menu-file"
  | "menu-fill-password"
  | "menu-find"
  | "menu-find-next"
  | "menu-find-previous"
  | "menu-focus-agent"
  | "menu-focus-page"
  | "menu-forward"
  | "menu-full-screen"
  | "menu-go"
  | "menu-goals"
  | "menu-guide"
  | "menu-help"
  | "menu-hide-this"
  | "menu-history"
  | "menu-levels"
  | "menu-marks"
  | "menu-model"
  | "menu-new-tab"
  | "menu-new-task"
  | "menu-new-window"
  | "menu-next-tab"
  | "menu-open-file"
  | "menu-open-link"
  | "menu-other-browser"
  | "menu-panel"
  | "menu-passwords"
  | "menu-pause"
  | "menu-preview"
  | "menu-previous-tab"
  | "menu-print"
  | "menu-privacy"
  | "menu-private"
  | "menu-profile"
  | "menu-providers"
  | "menu-quit"
  | "menu-record"
  | "menu-refresh"
  | "menu-reload"
  | "menu-reopen-tab"
  | "menu-resume"
  | "menu-routines"
  | "menu-save-page"
  | "menu-save-receipt"
  | "menu-settings"
  | "menu-stop"
  | "menu-stop-loading"
  | "menu-suggest"
  | "menu-take-over"
  | "menu-trusted"
  | "menu-view"
  | "menu-zoom-in"
  | "menu-zoom-out"
  | "menu-zoom-reset"
  | "misfit-absent"
  | "misfit-ambiguous"
  | "misfit-effect"
  | "misfit-of-row"
  | "misfit-table"
  | "mistake-language"
  | "mistake-mode"
  | "mistake-privacy"
  | "mistake-search"
  | "mistake-site"
  | "mode-confirm"
  | "mode-suggest"
  | "mode-trusted"
  | "model-broken-download"
  | "model-cuda-not-ready"
  | "model-device-disagrees"
  | "model-device-not-found"
  | "model-device-not-offered"
  | "model-device-unused"
  | "model-local"
  | "model-mismatch"
  | "model-no-alphabet"
  | "model-no-cache-folder"
  | "model-no-device"
  | "model-no-face-output"
  | "model-no-python"
  | "model-not-copied"
  | "model-not-fetched"
  | "model-not-for-platform"
  | "model-not-in-wheel"
  | "model-not-ready"
  | "model-not-replaced"
  | "model-offline"
  | "model-pip-failed"
  | "model-placement"
  | "model-remote"
  | "model-runtime-unloadable"
  | "model-tagger-failed"
  | "model-tagger-refused"
  | "model-text-unsplittable"
  | "model-unknown-device"
  | "model-unreadable-folder"
  | "model-unusable"
  | "model-unwritable-folder"
  | "model-write-failed"
  | "model-wrong-alphabet"
  | "model-wrong-output-size"
  | "models-degraded"
  | "models-fetching"
  | "models-progress"
  | "models-retry"
  | "monitor-capture"
  | "monitor-destination"
  | "monitor-details"
  | "monitor-execute"
  | "monitor-gate"
  | "monitor-idle"
  | "monitor-kept-here"
  | "monitor-label"
  | "monitor-plan"
  | "monitor-sanitize"
  | "monitor-sent"
  | "monitor-sent-plain"
  | "monitor-vision"
  | "network-barred-address"
  | "network-download"
  | "network-no-answer"
  | "network-other"
  | "network-refused"
  | "network-unknown-name"
  | "notice-dismiss"
  | "notice-open"
  | "op-describe"
  | "op-erase"
  | "op-import"
  | "op-mark"
  | "op-unlock"
  | "open-dialog"
  | "open-dialog-all"
  | "open-dialog-documents"
  | "other-browser-none"
  | "other-browser-open"
  | "outcome-blocked"
  | "outcome-denied"
  | "outcome-done"
  | "outcome-failed"
  | "outcome-needs_human"
  | "outcome-paused"
  | "outcome-resume"
  | "outcome-save"
  | "outcome-step_limit"
  | "outcome-stopped"
  | "outcome-suggested"
  | "outcome-yours"
  | "outcome-yours-note"
  | "page-browser-ended"
  | "page-gone"
  | "page-marks-field"
  | "page-needs-sign-in"
  | "page-prompt"
  | "page-save-dialog"
  | "page-text-unchecked"
  | "page-too-large"
  | "page-unreachable"
  | "page-unreadable"
  | "page-unresponsive"
  | "page-untrusted"
  | "panel-empty"
  | "panel-empty-heading"
  | "panel-hide"
  | "panel-label"
  | "panel-new-task"
  | "panel-pause"
  | "panel-resize"
  | "panel-show"
  | "panel-stop"
  | "panel-take-over"
  | "part-corrupt"
  | "part-missing"
  | "part-ready"
  | "part-unreadable"
  | "passage-not-found"
  | "passage-nothing-to-append"
  | "passage-nothing-to-replace"
  | "passage-repeats"
  | "passage-touches-hidden-value"
  | "passphrase-again"
  | "passphrase-choose"
  | "passphrase-choose-heading"
  | "passphrase-choose-intro"
  | "passphrase-differ"
  | "passphrase-label"
  | "passphrase-unlock"
  | "passphrase-unlock-heading"
  | "passphrase-unlock-intro"
  | "password-label"
  | "password-note"
  | "password-of-file"
  | "password-unlock"
  | "password-untried"
  | "password-wrong"
  | "passwords-delete-export"
  | "passwords-fill"
  | "passwords-heading"
  | "passwords-import"
  | "passwords-import-dialog"
  | "passwords-imported"
  | "passwords-intro"
  | "passwords-kept"
  | "passwords-left-out"
  | "passwords-never"
  | "passwords-never-heading"
  | "passwords-no-field"
  | "passwords-no-username"
  | "passwords-none"
  | "passwords-none-here"
  | "passwords-not-now"
  | "passwords-offer"
  | "passwords-offer-change"
  | "passwords-remove"
  | "passwords-remove-ask"
  | "passwords-save"
  | "passwords-search"
  | "passwords-sent-elsewhere"
  | "passwords-show"
  | "passwords-show-one"
  | "passwords-username"
  | "passwords-which"
  | "peer-planner"
  | "peer-server"
  | "permission-camera"
  | "permission-camera-and-microphone"
  | "permission-cookies"
  | "permission-location"
  | "permission-microphone"
  | "permission-notifications"
  | "permission-screen"
  | "picture-alt"
  | "picture-close"
  | "picture-enlarge"
  | "picture-heading"
  | "picture-none"
  | "placeholder-became-secret"
  | "placeholder-result-misplaced"
  | "placeholder-secret-typed"
  | "placeholder-too-long"
  | "placeholder-unknown"
  | "placeholder-unknown-part"
  | "plan-declined"
  | "plan-no-key"
  | "plan-server-has-no-key"
  | "plan-service"
  | "preferences-agent"
  | "preferences-engine"
  | "preferences-general"
  | "preferences-heading"
  | "preferences-language"
  | "preferences-language-system"
  | "preferences-mode"
  | "preferences-privacy"
  | "preferences-search"
  | "preferences-theme"
  | "preview-always-mark"
  | "preview-beyond"
  | "preview-hint"
  | "preview-kept"
  | "preview-live"
  | "preview-looking"
  | "preview-mark"
  | "preview-mask"
  | "preview-no-picture"
  | "preview-pause"
  | "preview-picture"
  | "preview-remember"
  | "preview-stays"
  | "preview-text"
  | "preview-text-hint"
  | "preview-thing"
  | "preview-unhide"
  | "preview-word"
  | "privacy-demanded"
  | "privacy-everywhere"
  | "privacy-floor"
  | "privacy-here"
  | "privacy-hides"
  | "privacy-label"
  | "privacy-line"
  | "privacy-tells"
  | "privacy-undecided"
  | "private-1"
  | "private-2"
  | "private-3"
  | "private-badge"
  | "private-heading"
  | "profile-add"
  | "profile-anyone"
  | "profile-anyone-add"
  | "profile-anyone-name"
  | "profile-document-add"
  | "profile-document-label"
  | "profile-documents"
  | "profile-documents-intro"
  | "profile-erase"
  | "profile-erase-ask"
  | "profile-error-locked"
  | "profile-error-no-keyring"
  | "profile-error-wrong-passphrase"
  | "profile-export"
  | "profile-export-dialog"
  | "profile-export-plain"
  | "profile-file-passphrase"
  | "profile-heading"
  | "profile-import"
  | "profile-import-dialog"
  | "profile-intro"
  | "profile-keeping"
  | "profile-keeping-intro"
  | "profile-opening"
  | "profile-own-add"
  | "profile-own-example"
  | "profile-own-label"
  | "profile-people"
  | "profile-photo"
  | "profile-remove"
  | "profile-remove-ask"
  | "profile-save"
  | "profile-unreadable"
  | "profile-unsaved"
  | "query-copy"
  | "query-failed"
  | "query-more-rows"
  | "query-nothing"
  | "query-result"
  | "query-rows-behind"
  | "query-too-large"
  | "query-too-slow"
  | "query-uncompiled"
  | "question-action"
  | "question-approve"
  | "question-batch"
  | "question-cancel"
  | "question-check"
  | "question-choose"
  | "question-correct"
  | "question-correct-one"
  | "question-deny"
  | "question-destination"
  | "question-empty"
  | "question-file"
  | "question-file-note"
  | "question-go-on"
  | "question-input"
  | "question-input-label"
  | "question-input-note"
  | "question-keep"
  | "question-keep-for"
  | "question-keep-not"
  | "question-keys"
  | "question-no"
  | "question-picture"
  | "question-rest"
  | "question-rest-gives"
  | "question-reveal"
  | "question-send"
  | "question-start"
  | "question-tell"
  | "question-use"
  | "question-values"
  | "question-warning"
  | "question-why"
  | "question-why-not"
  | "question-yes"
  | "question-your-turn"
  | "read-keeps-reloading"
  | "read-malformed"
  | "read-not-a-page"
  | "reason-account-control"
  | "reason-chosen-everywhere"
  | "reason-chosen-for-frame"
  | "reason-chosen-for-site"
  | "reason-document"
  | "reason-earlier-page"
  | "reason-nothing-personal"
  | "reason-personal-value"
  | "reason-records"
  | "receipt-bytes"
  | "receipt-destination"
  | "receipt-dialog"
  | "receipt-elided"
  | "receipt-exact"
  | "receipt-gone"
  | "receipt-heading"
  | "receipt-model"
  | "receipt-nothing"
  | "receipt-picture"
  | "receipt-readable"
  | "receipt-request"
  | "receipt-save"
  | "receipt-size"
  | "receipt-this-device"
  | "record-finish"
  | "record-heading"
  | "record-note"
  | "recorded-secret"
  | "refusal-barred-scheme"
  | "refusal-drag-across-frames"
  | "refusal-field-count"
  | "refusal-file-field"
  | "refusal-focus-unreadable"
  | "refusal-invalid-address"
  | "refusal-invalid-link"
  | "refusal-keys-edit-unseen"
  | "refusal-no-file-picked"
  | "refusal-no-page-action"
  | "refusal-no-room"
  | "refusal-no-such-option"
  | "refusal-not-a-field"
  | "refusal-not-a-number"
  | "refusal-not-true-or-false"
  | "refusal-nothing-to-find"
  | "refusal-option-gone"
  | "refusal-placeholder-in-host"
  | "refusal-placeholder-not-alone"
  | "refusal-respelled"
  | "refusal-secret-field"
  | "refusal-spells-out-number"
  | "refusal-suggest-mode"
  | "refusal-text-too-long"
  | "refusal-too-many-actions"
  | "refusal-too-many-finds"
  | "refusal-unknown-tab"
  | "refusal-unknown-target"
  | "refusal-unlisted-target"
  | "refusal-upload-submits"
  | "relation-brother"
  | "relation-daughter"
  | "relation-father"
  | "relation-father-in-law"
  | "relation-grandfather"
  | "relation-grandmother"
  | "relation-guardian"
  | "relation-me"
  | "relation-mother"
  | "relation-mother-in-law"
  | "relation-second-daughter"
  | "relation-second-son"
  | "relation-sister"
  | "relation-son"
  | "relation-spouse"
  | "relation-third-daughter"
  | "relation-third-son"
  | "reply-empty-or-too-long"
  | "reply-invalid-action"
  | "reply-missing-field"
  | "reply-no-action"
  | "reply-several-actions"
  | "reply-unfinished"
  | "result-allow"
  | "result-approved"
  | "result-ask"
  | "result-block"
  | "result-blocked"
  | "result-denied"
  | "result-done"
  | "result-failed"
  | "result-needs_human"
  | "result-step_limit"
  | "result-suggested"
  | "results-dialog"
  | "results-heading"
  | "results-note"
  | "results-status"
  | "results-xlsx"
  | "retry-in-seconds"
  | "retry-later"
  | "reveal-card"
  | "reveal-count"
  | "reveal-no-reason"
  | "reveal-not-one-placeholder"
  | "reveal-reason"
  | "reveal-secret"
  | "routine-answer"
  | "routine-asks-value"
  | "routine-bad-name"
  | "routine-bad-variable"
  | "routine-export-dialog"
  | "routine-holds-value"
  | "routine-import-dialog"
  | "routine-keep-repair"
  | "routine-kept-value"
  | "routine-misfit"
  | "routine-name-taken"
  | "routine-no-address"
  | "routine-no-steps"
  | "routine-no-target"
  | "routine-recorded"
  | "routine-running"
  | "routine-running-name"
  | "routine-stuck"
  | "routine-too-long"
  | "routine-too-many"
  | "routine-unconfirmed"
  | "routine-unknown"
  | "routine-unknown-variable"
  | "routine-unnamed-value"
  | "routine-your-step"
  | "routine-your-turn"
  | "routines-afresh"
  | "routines-columns"
  | "routines-delete"
  | "routines-delete-ask"
  | "routines-edit"
  | "routines-everyone"
  | "routines-heading"
  | "routines-intro"
  | "routines-none"
  | "routines-once"
  | "routines-people"
  | "routines-record"
  | "routines-rows"
  | "routines-run-people"
  | "row-done"
  | "row-doubtful"
  | "row-failed"
  | "row-fault"
  | "row-in-doubt"
  | "row-number"
  | "row-progress"
  | "row-refused"
  | "row-send-again"
  | "row-too-wide"
  | "row-vouched"
  | "row-waiting"
  | "row-was-refused"
  | "rows-day-first"
  | "rows-dialog"
  | "rows-dialog-sheets"
  | "rows-faulty"
  | "rows-missing-columns"
  | "rows-no-variables"
  | "rows-none"
  | "rows-too-many"
  | "rows-twin-columns"
  | "rows-twins"
  | "rows-unknown-person"
  | "rows-unreadable"
  | "rows-unused"
  | "rule-address"
  | "rule-code"
  | "rule-column"
  | "rule-face"
  | "rule-field"
  | "rule-greeting"
  | "rule-inline-label"
  | "rule-known"
  | "rule-marked"
  | "rule-nearby-label"
  | "rule-number"
  | "rule-private-firm"
  | "rule-private-picture"
  | "rule-profile"
  | "rule-rest-of-clause"
  | "rule-rest-of-name"
  | "rule-shape"
  | "rule-strict"
  | "rule-tagger"
  | "rule-unknown-word"
  | "rule-unverified"
  | "rule-vocabulary"
  | "sandbox-off"
  | "scope-everywhere"
  | "scope-page"
  | "scope-site"
  | "security-encrypted"
  | "security-local"
  | "security-mixed"
  | "security-plain"
  | "sentence"
  | "service-broke-off"
  | "service-daily-quota-used-up"
  | "service-model-not-pulled"
  | "service-needs-workspace"
  | "service-no-such-model"
  | "service-no-such-route"
  | "service-other-api"
  | "service-overloaded"
  | "service-page-too-long"
  | "service-quota-used-up"
  | "service-rate-limited"
  | "service-redirects"
  | "service-refused"
  | "service-request-too-large"
  | "service-says"
  | "service-timeout"
  | "service-too-little-memory"
  | "service-unreachable"
  | "service-wrong-key"
  | "settings-address"
  | "settings-addressless"
  | "settings-forget"
  | "settings-get-key"
  | "settings-get-key-label"
  | "settings-heading"
  | "settings-intro"
  | "settings-keeps-chatgpt"
  | "settings-keeps-claude"
  | "settings-keeps-compatible"
  | "settings-keeps-gemini"
  | "settings-keeps-ollama"
  | "settings-keeps-server"
  | "settings-key"
  | "settings-key-optional"
  | "settings-key-saved"
  | "settings-keyless"
  | "settings-model"
  | "settings-needs-passphrase"
  | "settings-of"
  | "settings-overridden"
  | "settings-passed"
  | "settings-save"
  | "settings-save-label"
  | "settings-saving"
  | "settings-testing"
  | "settings-token"
  | "settings-unread"
  | "settings-use"
  | "settings-workspace"
  | "setup-bad-key"
  | "setup-no-address"
  | "setup-no-https"
  | "setup-not-a-web-address"
  | "setup-unknown-planner"
  | "sheet-confirm"
  | "sheet-remove"
  | "sites-taken"
  | "sites-unkept"
  | "source-model-name"
  | "source-saved-address"
  | "source-saved-key"
  | "source-saved-model"
  | "stage-capture"
  | "stage-execute"
  | "stage-gate"
  | "stage-idle"
  | "stage-plan"
  | "stage-running"
  | "stage-sanitize"
  | "stage-vision"
  | "start-1"
  | "start-2"
  | "start-3"
  | "start-connect"
  | "start-demo"
  | "start-heading"
  | "start-local-model"
  | "start-passphrase"
  | "start-unkept"
  | "status-cost"
  | "status-device"
  | "status-loading"
  | "status-planner"
  | "status-tokens"
  | "step-beside"
  | "step-choose"
  | "step-compute"
  | "step-confirms"
  | "step-cut-short"
  | "step-denied"
  | "step-elsewhere"
  | "step-expects"
  | "step-fill"
  | "step-hand-over"
  | "step-hand-over-field"
  | "step-handed-over"
  | "step-no-such-table"
  | "step-not-a-pager"
  | "step-not-done"
  | "step-not-revealed"
  | "step-not-saved"
  | "step-only-shown"
  | "step-optional"
  | "step-page-changed"
  | "step-partly-filled"
  | "step-place"
  | "step-read"
  | "step-refused"
  | "step-table-gone"
  | "step-text-not-found"
  | "step-too-many-rows"
  | "step-upload"
  | "store-audit-cut-short"
  | "store-audit-unusable"
  | "store-bad-person-name"
  | "store-bad-setting"
  | "store-bookmark-too-long"
  | "store-document-unplaced"
  | "store-gone"
  | "store-key-too-costly"
  | "store-key-underivable"
  | "store-malformed"
  | "store-newer"
  | "store-newer-audit"
  | "store-newer-settings"
  | "store-no-home"
  | "store-no-profile-key"
  | "store-not-a-document"
  | "store-not-a-profile"
  | "store-not-passwords"
  | "store-not-utf8"
  | "store-profile-damaged"
  | "store-profile-full"
  | "store-short-passphrase"
  | "store-too-large"
  | "store-too-many-bookmarks"
  | "store-too-many-false-alarms"
  | "store-too-many-marks"
  | "store-too-many-passwords"
  | "store-too-many-people"
  | "store-unencryptable"
  | "store-unreadable"
  | "store-unwritable"
  | "switch-block_trackers"
  | "switch-offer_passwords"
  | "switch-remember_history"
  | "switch-restore_tabs"
  | "table-cr-as-credit"
  | "table-cr-as-crore"
  | "table-credits-unsigned"
  | "table-day-first"
  | "table-dot-as-decimal"
  | "table-first-row"
  | "table-mixed-currencies"
  | "table-partial"
  | "table-rows-left-out"
  | "table-scanned"
  | "table-taken-for-row"
  | "table-taken-for-total"
  | "table-unread"
  | "tabs-close"
  | "tabs-label"
  | "tabs-new"
  | "tabs-too-many"
  | "tabs-untitled"
  | "tabs-worked"
  | "task-action-denied"
  | "task-attachment"
  | "task-bad-goal"
  | "task-broke"
  | "task-check-failed"
  | "task-done"
  | "task-endless-dialogs"
  | "task-given-up"
  | "task-keeps-being-refused"
  | "task-loops"
  | "task-no-detectors"
  | "task-no-file"
  | "task-no-value"
  | "task-not-a-file"
  | "task-page-closed"
  | "task-prompt-unanswered"
  | "task-request-denied"
  | "task-site-closed"
  | "task-step-limit"
  | "task-stopped"
  | "task-suggested"
  | "task-too-many-attachments"
  | "task-unmarkable"
  | "task-upload-unfit"
  | "tells-automatic"
  | "tells-personal"
  | "tells-public"
  | "tells-strict"
  | "text-above"
  | "text-address"
  | "text-below"
  | "text-beside"
  | "text-elided"
  | "text-goal"
  | "text-legend"
  | "text-none"
  | "text-tabs"
  | "text-title"
  | "text-whole"
  | "text-within"
  | "theme-dark"
  | "theme-light"
  | "theme-system"
  | "toolbar-back"
  | "toolbar-forward"
  | "toolbar-label"
  | "toolbar-loading"
  | "toolbar-reload"
  | "toolbar-stop"
  | "trackers-allowed"
  | "trackers-count"
  | "trackers-here"
  | "trackers-not-a-list"
  | "trackers-not-updated"
  | "trackers-source"
  | "trackers-unusable"
  | "trackers-update"
  | "trackers-updated"
  | "trackers-updating"
  | "transfer-cancelled"
  | "transfer-failed"
  | "transfer-running"
  | "transfer-saved"
  | "unit-MB"
  | "unit-kB"
  | "unit-ms"
  | "unit-s"
  | "unknown-origin"
  | "upload-fitted"
  | "upload-prompt"
  | "upload-too-large"
  | "upload-wrong-format"
  | "variable-given"
  | "variable-of-profile"
  | "variable-of-step"
  | "variable-optional"
  | "variable-with-default"
  | "warning-doubtful"
  | "warning-marks-lost"
  | "warning-model-failed"
  | "warning-tagger-missing"
  | "warning-vision-missing"
  | "webview2-missing"
  | "window-failed";

/**
 * A message is a list of these.
 */
export type MessagePart = string | { by: string, variants: { [key in string]: Array<MessagePart> }, } | { argument: string, };

/**
 * What a page needs and the engine lacks.
 */
export type MissingFeature = "passkeys" | "calls" | "codec";

/**
 * How much the agent may do without asking.
 */
export type Mode = "suggest" | "confirm" | "trusted";

/**
 * Where a new mark is to hold.
 */
export type NewMarkScope = "page" | "site" | "everywhere";

export type NoteView = { text: string, doubt: boolean, };

/**
 * A message at the top of the panel. It replaces the last one on its topic.
 */
export type Notice = { topic: Topic,
/**
 * `None` only takes the last one away.
 */
text: string | null, problem: boolean,
/**
 * Where it can be put right.
 */
sheet: Sheet | null, };

/**
 * A heading among a select's options. It lasts until the next, and an empty one heads nothing.
 */
export type OptionGroup = { name: string,
/**
 * The index of its first option.
 */
first: number, };

export type PassphraseWanted = "unlock" | "choose";

export type PermissionKind = "location" | "notifications" | "camera" | "microphone" | "camera-and-microphone" | "screen" | "cookies";

export type Person = Relation | string;

export type PlanRequest = { version: number, redacted: boolean, goal: string, model: string | null,
/**
 * The device's date, as `2027-02-03`.
 */
today?: string | null, sanitizedContext: Context,
/**
 * A data URL of the redacted viewport.
 */
screenshot: string | null, placeholders: Array<string>, legend: { [key in string]: LegendEntry },
/**
 * The real values that the user has let this planner see, by placeholder.
 */
revealed?: { [key in string]: string }, redactions: { [key in Category]?: number }, };

export type PreviewMask = { element: string | null, bbox: [number, number, number, number], category: Category, rule: Rule, canUnhide: boolean, canRemember: boolean, };

export type PreviewUpdate = { number: number, request: PlanRequest, masks: Array<PreviewMask>,
/**
 * By the elements' ids.
 */
kept: { [key in string]: KeepRule }, pictures: Array<[number, number, number, number]>, };

export type Privacy = { level: Level, reason: Reason, };

/**
 * The static string is the label that the planner reads.
 */
export type ProfileField = "name" | "local-name" | "gender" | "date-of-birth" | "email" | "phone" | "address" | "district" | "aadhaar" | "pan" | "passport" | "voter-id" | "driving-licence" | "health-id" | "bank-account" | "upi";

/**
 * What was asked of the file.
 */
export type ProfileOp = "load" | "unlock" | "describe" | "mark" | "import" | "erase" | "keepKey" | "keepValue" | "document" | "saveRoutine" | "routines" | "goals" | "bookmark" | "savePassword" | "passwords" | "findKey";

export type ProfileOpResult = { op: ProfileOp, problem: string | null, invalidFields: Array<InvalidField>, };

/**
 * One service's fields, as the user typed them.
 */
export type ProviderForm = { address: string, model: string, workspace: string,
/**
 * Empty keeps the saved one.
 */
key: Raw, forgetKey: boolean, };

export type ProviderListing = { id: string, title: string, address: string, defaultAddress: string,
/**
 * A server has none.
 */
model: string | null, defaultModel: string,
/**
 * Only some services have them.
 */
workspace: string | null,
/**
 * What the service keeps of a request.
 */
keeps: string, keyPage: string, needsKey: boolean, keySaved: boolean, overrides: Array<string>, };

/**
 * As the panel shows it, real values included.
 */
export type Question = { "kind": "approval" } & ApprovalCard | { "kind": "input", prompt: string, field: string | null, } | { "kind": "password", prompt: string, } | { "kind": "file", prompt: string, };

/**
 * Unsanitized text. It has no `Serialize` and no `Display`, so each use is a visible `expose()`.
 */
export type Raw = string;

export type Reason = "nothing-personal" | "account-control" | "personal-value" | "records" | "document" | "earlier-page" | "chosen-for-site" | "chosen-for-frame" | "chosen-everywhere";

export type Rect = [x: number, y: number, width: number, height: number];

/**
 * The planner is told these words, so they are a list and not free text.
 */
export type Relation = "me" | "spouse" | "mother" | "father" | "son" | "second-son" | "third-son" | "daughter" | "second-daughter" | "third-daughter" | "brother" | "sister" | "grandmother" | "grandfather" | "mother-in-law" | "father-in-law" | "guardian";

export type ResultView = {
/**
 * Absent where the query failed, which the one note then says.
 */
answer: TableView | null, sources: Array<TableView>, notes: Array<NoteView>, };

export type Routine = {
/**
 * Random. It names the journal's file.
 */
id: string, name: string,
/**
 * Where each run begins.
 */
address: string,
/**
 * As much of it as a model may see, which is what an export has.
 */
sharedAddress: string, variables: Array<Variable>, steps: Array<Step>, };

export type RoutineView = { routine: Routine,
/**
 * In words, one for each of its steps and of its variables.
 */
steps: Array<string>, sources: Array<string>, };

export type RowChoice = "once" | "file" | { "people": Array<string> };

export type RowStatus = "waiting" | "running" | "done" | "vouched" | "doubtful" | "refused" | "failed";

/**
 * Why something is hidden.
 */
export type Rule = "shape" | "inline-label" | "nearby-label" | "greeting" | "tagger" | "vocabulary" | "number" | "column" | "unknown-word" | "rest-of-name" | "rest-of-clause" | "private-firm" | "strict" | "field" | "address" | "known" | "marked" | "profile" | "face" | "code" | "private-picture" | "unverified";

export type Security = "unknown" | "encrypted" | "mixed" | "plain" | "local";

/**
 * A page of the interface's own, shown in the place of the web page.
 */
export type Sheet = "providers" | "profile" | "routines" | "goals" | "marks" | "levels" | "audit" | "bookmarks" | "clear-data" | "history" | "downloads" | "passwords" | "settings" | "help" | "about";

export type Stage = "capture" | "vision" | "sanitize" | "gate" | "plan" | "execute";

export type Status = "done" | "suggested" | "failed" | "needs_human" | "denied" | "denied" | "blocked" | "step_limit";

export type Step = { target: Landmark | null,
/**
 * Of the target's frame, where that is not the origin of the routine's address.
 */
origin: string | null,
/**
 * It submits a form, or has some other consequence.
 */
sends: boolean,
/**
 * Where it leads or sends its form, if not to its own origin.
 */
destination: string | null,
/**
 * The question that the page then asks. It is never exported.
 */
confirms: string | null,
/**
 * A line that the page then shows.
 */
expects: string | null,
/**
 * It is passed over where its target is not there, as a sign-in's steps are.
 */
optional: boolean, } & ({ "do": "click" } | { "do": "double-click" } | { "do": "hover" } | { "do": "fill", text: string, } | { "do": "append", text: string, } | { "do": "press", key: string, } | { "do": "drag", onto: Landmark, } | { "do": "open", address: string, } | { "do": "back" } | { "do": "forward" } | { "do": "switch-tab", place: number, } | { "do": "close-tab", place: number, } | { "do": "upload", file: string, } | { "do": "download" } | { "do": "read", into: string, } | { "do": "query", sql: string, tables: Array<Array<string>>, into: string, } | { "do": "collect", table: Array<string>, } | { "do": "export", what: Exported, format: string, } | { "do": "hand-over" });

/**
 * A setting that is on or off.
 */
export type Switch = "remember_history" | "restore_tabs" | "offer_passwords" | "block_trackers" | "show_panel";

export type Tab = { id: string, title: string, active: boolean, };

export type TabState = { id: number, title: string, active: boolean, loading: boolean,
/**
 * The agent is at work in it.
 */
worked: boolean, };

/**
 * A table's shape, without any of its cells.
 */
export type TableListing = { id: string, name: string, rows: number, columns: Array<ColumnListing>,
/**
 * The page has more rows than these, which `collect` may gather.
 */
partial?: boolean, };

export type TableView = { title: string, headings: Array<string>, numeric: Array<boolean>, rows: Array<Array<string>>,
/**
 * How many rows were picked, shown or not.
 */
picked: number, total: number, };

export type TestStage = "testing" | "passed" | "failed" | "needsPassphrase";

export type Theme = "system" | "light" | "dark";

export type Topic = "address" | "audit" | "bookmarks" | "demo" | "file" | "history" | "marks" | "model" | "passwords" | "profile" | "routines" | "sandbox" | "engine" | "settings" | "sites" | "tabs" | "trackers";

export type Update = { "type": "page", address: string,
/**
 * From 0 to 1, while it loads.
 */
progress: number | null, security: Security, zoom: number, canGoBack: boolean, canGoForward: boolean, bookmarked: boolean,
/**
 * To the agent.
 */
closed: boolean, failure: LoadFailure | null, lock: DocumentLock | null,
/**
 * The hosts of those that were blocked. Nothing where blocking does not apply.
 */
trackers: Array<string> | null,
/**
 * The user lets them through on this site.
 */
unblocked: boolean, lacks: MissingFeature | null,
/**
 * The user names that have a password saved for its origin.
 */
accounts: Array<string>, isDemo: boolean, } | { "type": "suggestions", typed: string, pages: Array<Visit>, } | { "type": "history", words: string, pages: Array<Visit>, more: boolean, } | { "type": "downloads", downloads: Array<Download>, } | { "type": "passwords", accounts: Array<[string, string]>, never: Array<string>, } | { "type": "password", origin: string, username: string, password: string, } | { "type": "passwordOffer", origin: string, username: string, isKnown: boolean, } | { "type": "passwordOfferClosed" } | { "type": "chooseAccount" } | { "type": "quote", words: string, } | { "type": "tabs", tabs: Array<TabState>, } | { "type": "found", count: number, } | { "type": "pointed", link: string, } | { "type": "download" } & Download | { "type": "permission", id: number, origin: string, kind: PermissionKind, asker: string | null, } | { "type": "permissionClosed" } | { "type": "bookmarks", bookmarks: Array<Bookmark>, } | { "type": "demo", titles: Array<string>, current: number, goal: string, } | { "type": "preferences", planner: string, local: boolean,
/**
 * The offline planner is chosen.
 */
hasNoModel: boolean,
/**
 * The id of a model that runs on this computer.
 */
localModel: string | null, mode: Mode, theme: Theme,
/**
 * The one that is saved, which may not be the one that runs.
 */
engine: EngineChoice,
/**
 * The pages are in the engine's own window.
 */
isBeside: boolean, private: boolean, search: string,
/**
 * Those that are on.
 */
switches: Array<Switch>, panelWidth: number,
/**
 * Without one, the desktop's.
 */
language: string | null,
/**
 * The id of each, and its own name for itself.
 */
languages: Array<[string, string]>, awaitsPassphrase: boolean, } | { "type": "program", version: string, engine: string, isDefaultBrowser: boolean, shortcuts: Array<[string, string]>, } | { "type": "models" } & LoaderState | { "type": "notice" } & Notice | { "type": "focus", on: Focus, } | { "type": "sheet", sheet: Sheet, } | { "type": "uncover" } | { "type": "providers", connections: Array<ProviderListing>, } | { "type": "connection" } & ConnectionTest | { "type": "profile", closedSites: Array<string>, relations: Array<Relation>, kinds: Array<ProfileField>, people: Array<ListedPerson>, marks: Array<ListedMark>, falseAlarms: Array<ListedAlarm>, passphrase: PassphraseWanted | null, problem: string | null, } | { "type": "level", privacy: Privacy | null, choices: LevelChoices, sites: Array<[string, Level]>, } | { "type": "routines", routines: Array<RoutineView>, problem: string | null, } | { "type": "draft" } & RoutineView | { "type": "goals" } & EarlierGoals | { "type": "profileOpEnded" } & ProfileOpResult | { "type": "audit", words: string, entries: Array<AuditEntry>, more: boolean, } | { "type": "previewOpened" } | { "type": "preview" } & PreviewUpdate | { "type": "noPreview", reason: string, } | { "type": "attachments", names: Array<string>, } | { "type": "started", goal: string | null, attached: Array<string>, work: Work, } | { "type": "began", n: number, stage: Stage, } | { "type": "ended", stage: Stage, millis: number, } | { "type": "gated", verdict: VerdictKind, reason: string, picture: string | null, redactions: { [key in Category]?: number },
/**
 * A blocked request has none.
 */
privacy: Privacy | null, } | { "type": "sent", receipt: number, destination: string, bytes: number, staysHere: boolean, } | { "type": "receipt", id: number, destination: string, model: string, body: string, bytes: number, picture: string | null, redactions: { [key in Category]?: number }, privacy: Privacy, } | { "type": "step", summary: string, rationale: string | null, problem: string | null, timings: { [key in Stage]?: number }, } | { "type": "computed" } & ResultView | { "type": "saved", path: string | null, notes: Array<string>, } | { "type": "used" } & Usage | { "type": "row", number: number, count: number, values: string, status: RowStatus, } | { "type": "results" } & TableView | { "type": "recorded", step: string, } | { "type": "question", id: number, question: Question, } | { "type": "questionClosed" } | { "type": "finished", status: Status, interruption: UserStop | null, text: string | null, resumable: boolean, canSave: boolean, } | { "type": "cleared" } | { "type": "reload" } | { "type": "replayed" };

/**
 * Tokens, as the provider counts them. Reasoning is output.
 */
export type Usage = { inputTokens: number, outputTokens: number,
/**
 * At the maker's list prices, where those are known for every request.
 */
costUsd?: number | null, };

export type UserAnswer = { "is": "no", reason: Raw | null, } | { "is": "yes" } | { "is": "yesAndTheRest" } | { "is": "corrections", values: Array<[Raw, Raw]>, } | { "is": "value", value: Raw, keepFor: Person | null, } | { "is": "document", person: Person, label: string, };

/**
 * How the user has ended the work. Each can be resumed.
 */
export type UserStop = "stopped" | "paused" | "handed-over" | "taken-over";

export type ValueKind = "text" | "date" | "choice" | "tick" | "file";

export type ValueSource = { "from": "given" } | { "from": "profile", person: string, field: string, } | { "from": "step" };

export type Variable = { name: string, source: ValueSource, kind: ValueKind,
/**
 * It decides how the value is checked, and how it is spelled for a field.
 */
category: Category,
/**
 * For when a run gives none. It is never exported.
 */
default: string | null,
/**
 * A row may leave it empty.
 */
optional: boolean, maxLength: number | null,
/**
 * Set where the recorded value began with a zero, which a spreadsheet drops.
 */
digits: number | null, };

export type VerdictKind = "allow" | "ask" | "block";

/**
 * The viewport's size, and how much of the page lies beyond it, in CSS pixels.
 */
export type Viewport = { width: number, height: number, above: number, below: number, };

export type Visit = { url: string, title: string,
/**
 * Of the last one, in seconds since 1970.
 */
time: number,
/**
 * 0 where only the title is new.
 */
count: number, };

export type Work = "goal" | "plain" | "relayed" | "routine" | "recording";
