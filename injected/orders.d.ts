// Generated from the Rust types by `make types`. Do not edit.

/**
 * Why an action did not happen. The planner is told, and the task goes on.
 */
export type ActionError = "gone" | "changed" | "lapsed" | "covered" | "hidden" | "disabled" | "unfocused" | "notEditable" | "readOnly" | "badFormat" | "noEffect" | "partlyTyped" | "atEnd" | "noSuchTab" | "silent" | "unconfirmed" | "tooLarge" | "tooLargeToDrop" | "broken";

/**
 * Signs that the page is still at work.
 */
export type Activity = { changes: number, quietMs: number, parsing: boolean,
/**
 * How long ago the page was told that it is about to be left.
 */
leavingMs: number, animating: boolean,
/**
 * It is blank, or has just begun to show that it is loading.
 */
undrawn: boolean, };

/**
 * A `point` is one that vision chose.
 */
export type Aim = { permitted: PermittedElement, point: [number, number] | null, byKeyboard: boolean, };

export type AimThroughFrame = { key: number, point: [number, number], };

/**
 * An element, as `injected/user_marks.js` finds it again.
 */
export type Anchor = { path: Array<string>,
/**
 * In fractions of the element's box. Absent for all of it.
 */
part: Rect | null,
/**
 * An image's address, by which it is known if it moves.
 */
source: string | null, };

export type AwaitInput = Record<symbol, never>;

export type AwaitNextFrame = Record<symbol, never>;

/**
 * Without a reach, for all the pages.
 */
export type AwaitPainted = { screensBelow: number | null, };

export type AwaitViewerRequest = Record<symbol, never>;

export type BeginTyping = { permitted: PermittedElement, };

export type ChildFrame = {
/**
 * Among its parent's `window.frames`, or -1 in a shadow root.
 */
index: number, size: [number, number], scale: number, corner: [number, number], seen: Rect, near: Rect, upright: boolean, };

export type Choose = { permitted: PermittedElement, index: number, text: string, };

export type Direction = "up" | "down" | "left" | "right";

export type DocumentKind = "pdf" | "picture" | "sheet";

/**
 * Lengths are in points, from the page's top left corner.
 */
export type DocumentPage = { size: [number, number],
/**
 * In reading order.
 */
lines: Array<TextLine>, pictures: Array<Rect>,
/**
 * It is a scan, whose text has not been read.
 */
isUnread: boolean, };

/**
 * Says no where the page drags by mouse events instead.
 */
export type DragAndDrop = { permitted: PermittedElement, onto: PermittedElement, };

export type DropFile = { permitted: PermittedElement, name: string, kind: string, base64: string, };

export type EndTyping = { key: number, };

/**
 * Without a key or a point, whatever has the focus.
 */
export type Examine = { key: number | null, point: [number, number] | null, };

export type Field = { kind: FieldKind,
/**
 * An input's `type` as the browser understands it, or `textarea`, or `editor`.
 */
inputType: string, autocomplete: Raw,
/**
 * Its `name` and `id`, which often say what a badly labelled field is for.
 */
identifiers: Raw,
/**
 * Its `placeholder` attribute.
 */
hint: Raw, inputMode: Raw, pattern: Raw,
/**
 * Of a file input.
 */
accept: Raw, maxLength?: number,
/**
 * For a select, the chosen option's text. For a file input, the chosen files' names.
 */
value: Raw,
/**
 * A select's options, or the suggestions of a text field's `datalist`.
 */
options: Array<Raw>,
/**
 * The headings among the options, each with the index of its first. An empty one ends a group.
 */
groups: Array<[number, Raw]>,
/**
 * What the browser has said against its value.
 */
problem: Raw,
/**
 * It is, or once was, drawn as dots.
 */
concealed: boolean,
/**
 * A search box, by its own or its form's role or type.
 */
search: boolean, };

export type FieldKind = "text" | "select" | "toggle" | "slider" | "file";

export type FieldState = { value: Raw, checked?: boolean,
/**
 * It is an `input`, not an imitation of one.
 */
native: boolean, };

export type FillSignIn = { origin: string, destination: string, username: string, password: string, };

export type FindAnchors = { area: Rect, };

/**
 * A form in plain sight, in a frame that has the origin of all those around it.
 */
export type FindSignIn = Record<symbol, never>;

/**
 * Gives the number of matches.
 */
export type FindText = { text: string, };

/**
 * Compared again in the page just before acting.
 */
export type Fingerprint = {
/**
 * Where the element leads.
 */
identity: Raw,
/**
 * What it would send.
 */
contents: Raw, };

export type FocusElement = { permitted: PermittedElement, };

export type FocusFrame = { key: number, };

export type Form = { action: Raw, search: boolean,
/**
 * The names of the button that Enter presses.
 */
button: Array<Raw>, unsolvedCaptcha: boolean, };

export type FormEntry = { label: Raw, field: Field, checked?: boolean, shown: boolean, required: boolean, };

export type FoundElement = { key: number,
/**
 * The element is a frame.
 */
frame: boolean, origin: Raw,
/**
 * Its frame's address.
 */
address: Raw,
/**
 * An ARIA role or `text`; empty where the DOM does not say what it is.
 */
role: string,
/**
 * Every name that it has, the visible one first. A page may make them disagree.
 */
names: Array<Raw>, field?: Field, link?: Raw,
/**
 * It is its form's submit button.
 */
submits: boolean, form?: Form,
/**
 * The fields of its form, or else the nearest ones around it.
 */
entries: Array<FormEntry>, surroundings: Surroundings, inCaptcha: boolean,
/**
 * The focus is inside it, out of our sight: in a closed shadow root or a frame that does not answer.
 */
opaque: boolean, fingerprint: Fingerprint, };

export type FrameContent = { url: Raw, origin: Raw, title: Raw, signsOut: boolean,
/**
 * Its tab is in the background, or its window is minimised.
 */
hidden: boolean, viewport: Viewport, withoutScrollbars: [number, number] | null, nodes: Array<FrameNode>, lines: Array<FrameLine>, regions: Array<FrameRegion>, markedAreas: Array<Rect>, anchorsFound: Array<boolean>, };

export type FrameControls = { origin: Raw, controls: Array<NamedControl>, };

export type FrameGesture = { kind: GestureKind, content: FrameContent, target: FoundElement, };

/**
 * Offsets are JavaScript's: UTF-16 code units.
 */
export type FrameLine = { text: Raw, words: Array<[number, number, Rect]>, rect: Rect, labels: Array<Raw>, markup?: Markup, look?: number, continues: boolean, marked?: boolean,
/**
 * See `RawPage::drawn_by_document`.
 */
drawnByDocument?: boolean, };

export type FrameLocation = { path: Array<number>, size: [number, number], hidden: boolean, };

export type FrameNode = { key: number, role: string, label: Raw, context: Raw, states: Array<string>, field?: Field, text: Array<[number, number, number]>, rect: Rect, textRect?: Rect, checked?: boolean, cell?: [number, number], frame?: ChildFrame, marked?: boolean, };

/**
 * What a frame tells without being asked.
 */
export type FrameNotice = { "type": "pointed" } & Pointed | { "type": "signIn", origin: Raw, username: Raw, password: Raw, } | { "type": "unloaded", url: Raw, kind: string, } | { "type": "lacks", feature: MissingFeature, } | { "type": "plainForm" } | { "type": "formSent" } & SentForm;

export type FrameRegion = { kind: RegionKind, rect: Rect, label: Raw, };

export type FrameTables = { changes: number, origin: Raw, tables: Array<RawTable>, };

export type GestureKind = "click" | "write" | "enter";

export type HasFocus = { permitted: PermittedElement, };

export type InsertText = { permitted: PermittedElement, text: string, };

export type ListControls = { name: string, };

export type ListFrameSources = Record<symbol, never>;

export type LocateFrame = Record<symbol, never>;

/**
 * Says whether the input has missed the frame.
 */
export type LowerShield = Record<symbol, never>;

export type MapIntoFrame = { key: number, point: [number, number], };

export type MapOutOfFrame = { key: number, rect: Rect, };

/**
 * What the page's markup says that a line is.
 */
export type Markup = "plain" | "menu" | "footer" | "heading" | "term" | "head" | "cell";

/**
 * What a page needs and the engine lacks.
 */
export type MissingFeature = "passkeys" | "calls" | "codec";

export type NamedControl = { key: number, enabled: boolean, };

/**
 * For each order's name, the order and its reply.
 */
export type Orders = { activity: [ReadActivity, Activity], nextFrame: [AwaitNextFrame, null], locate: [LocateFrame, FrameLocation], read: [ReadFrame, FrameContent], readOutline: [ReadOutline, FrameContent], record: [RecordGestures, null], verify: [VerifyFrame, Array<Rect> | null], linesAhead: [ReadLinesAhead, Array<[Raw, Raw]>], readTables: [ReadTables, FrameTables | null], readPointedTable: [ReadPointedTable, PointedTable], listControls: [ListControls, FrameControls], anchorsIn: [FindAnchors, Array<Anchor>], frameSources: [ListFrameSources, Array<Raw>], examine: [Examine, FoundElement], readBack: [ReadBack, FieldState], aim: [Aim, [number, number]], aimThroughFrame: [AimThroughFrame, [number, number]], pointInFrame: [MapIntoFrame, [number, number]], outOfFrame: [MapOutOfFrame, Rect], outline: [Outline, Rect], raiseShield: [RaiseShield, null], awaitInput: [AwaitInput, null], lowerShield: [LowerShield, boolean], releaseSubmits: [ReleaseSubmits, null], hasFocus: [HasFocus, boolean], focus: [FocusElement, null], focusFrame: [FocusFrame, null], beginTyping: [BeginTyping, Readiness], insertText: [InsertText, null], typeAtOnce: [TypeAtOnce, number], selectPassage: [SelectPassage, Readiness], writePassage: [WritePassage, null], endTyping: [EndTyping, null], choose: [Choose, null], dragAndDrop: [DragAndDrop, boolean], dropFile: [DropFile, null], scroll: [Scroll, boolean], findText: [FindText, number], revealInFrame: [RevealInFrame, null], showMatch: [ShowMatch, Rect | null], findSignIn: [FindSignIn, SignInForm | null], fillSignIn: [FillSignIn, null], readPdfBody: [ReadPdfBody, Raw], showDocument: [ShowDocument, Raw], awaitViewerRequest: [AwaitViewerRequest, ViewerRequest], paintPage: [PaintPage, null], awaitPainted: [AwaitPainted, null], };

export type Outline = { key: number, reveal: boolean, };

/**
 * `png` is in base64, and absent for a page that cannot be drawn.
 */
export type PaintPage = { page: number, png: string | null, unseen: Array<number>, };

export type Passage = { permitted: PermittedElement,
/**
 * The field's value when the guard looked.
 */
held: string,
/**
 * In UTF-16 units of `held`. Without one, the field's very end.
 */
range: [number, number] | null, text: string, };

/**
 * The element that a permit is for, in the form that the injected script checks again.
 */
export type PermittedElement = { key: number, identity: string,
/**
 * What the user has approved that it would send.
 */
contents: string | null, };

export type Pointed = { isTable: boolean, link: Raw, words: Raw, isSelection: boolean,
/**
 * Of the element. None where the pointer is on nothing in particular.
 */
area: Rect | null, };

export type PointedTable = { "ofPage": RawTable } | { "ofDocument": number };

/**
 * Without an element, the frame expects no input. `onto` is where a drag is to end, and `releases` counts the
 * buttons and keys that the input lets go of. An input that `hovers` is a move of the pointer alone.
 */
export type RaiseShield = { permitted: PermittedElement | null, onto: PermittedElement | null, releases: number, hovers: boolean, maySubmit: boolean, };

/**
 * Unsanitized text. It has no `Serialize` and no `Display`, so each use is a visible `expose()`.
 */
export type Raw = string;

export type RawTable = {
/**
 * Names it for as long as its element lives.
 */
key: number,
/**
 * Its caption, or the heading before it.
 */
title: Raw,
/**
 * For each column, the headings above it from the top.
 */
headings: Array<Array<Raw>>,
/**
 * The markup calls them headings. Otherwise they may be data.
 */
headingsMarkedUp: boolean,
/**
 * Each has a cell for every column.
 */
rows: Array<Array<Raw>>,
/**
 * So many of the last rows are in the table's footer.
 */
footerRows: number,
/**
 * Rows that are one cell across the whole table, and are not among `rows`.
 */
spanningRows: number,
/**
 * How many rows the page says that it has, drawn or not.
 */
claimedRows: number,
/**
 * It has more rows than the page has drawn, or than may be read.
 */
isPartial: boolean, };

export type ReadActivity = Record<symbol, never>;

export type ReadBack = { key: number, };

/**
 * `area` is what the parent frame shows and lists of this one.
 */
export type ReadFrame = { area: [Rect, Rect] | null, screensBelow: number, anchors: Array<Anchor>, };

export type ReadLinesAhead = Record<symbol, never>;

/**
 * The top frame far above and below the screen, for a routine, which takes no picture.
 */
export type ReadOutline = Record<symbol, never>;

/**
 * Of a child frame: up to so many bytes, in base64.
 */
export type ReadPdfBody = { from: number, most: number, };

/**
 * The one on which the user has last opened the context menu.
 */
export type ReadPointedTable = Record<symbol, never>;

/**
 * Gives nothing where the document's count of changes is still `since`.
 */
export type ReadTables = { since: number | null, };

export type Readiness = { takesKeys: boolean, suggests: boolean, };

/**
 * While it is on, the frame posts a `FrameGesture` for each thing that the user does.
 */
export type RecordGestures = { on: boolean, };

export type Rect = [x: number, y: number, width: number, height: number];

export type RegionKind = "image" | "canvas" | "video" | "svg" | "background" | "frame";

export type ReleaseSubmits = Record<symbol, never>;

/**
 * Scrolls to a place in the child frame with this index, which a frame of another origin cannot do itself.
 */
export type RevealInFrame = { index: number, rect: Rect, };

/**
 * Says whether anything moved.
 */
export type Scroll = { key: number | null, direction: Direction, screens: number, };

export type SelectPassage = { passage: Passage, };

/**
 * A form's data has been gathered, so it may be about to go.
 */
export type SentForm = {
/**
 * Without its query.
 */
address: Raw, isPost: boolean,
/**
 * It names a frame or a window for its answer.
 */
hasTarget: boolean,
/**
 * Every form of its document that has this address and method only looks something up.
 */
isSearch: boolean, };

/**
 * Gives the frame's origin. `note` stands above the pages, and is all that a document without any shows.
 */
export type ShowDocument = { title: string, note: string, saveLabel: string | null, kind: DocumentKind, pages: Array<DocumentPage>, };

export type ShowMatch = { index: number | null, };

export type SignInForm = { origin: Raw,
/**
 * Where its form is sent. Empty without a form.
 */
destination: Raw, };

/**
 * What a person sees of a control besides its name.
 */
export type Surroundings = {
/**
 * All the text of its dialog, or else the few lines next to it.
 */
question: Array<Raw>,
/**
 * The text of the section round it, as far as it stands near.
 */
section: Array<Raw>,
/**
 * The names of the buttons that go with a field.
 */
buttons: Array<Raw>,
/**
 * The words by which the markup names its icon, as in `fa-trash`.
 */
icon: Raw,
/**
 * Its inline handlers, and attributes such as `data-method`.
 */
script: Raw, inDialog: boolean,
/**
 * It belongs to one item of a list or table.
 */
inRow: boolean,
/**
 * It shows no word of its own.
 */
wordless: boolean,
/**
 * Nor any sign, and the markup gives it no name.
 */
nameless: boolean,
/**
 * It is styled as the button that carries the page's purpose.
 */
isPrimary: boolean,
/**
 * It is drawn as a switch, whatever its role.
 */
isSwitch: boolean, };

/**
 * Words that stand together on one row, such as one line of a cell.
 */
export type TextLine = { text: string, rect: Rect,
/**
 * One for each word between the text's spaces.
 */
words: Array<Rect>,
/**
 * The headings of its column.
 */
labels: Array<string>, markup: Markup,
/**
 * See `Line::look`.
 */
look: number, continues: boolean,
/**
 * The key of its table.
 */
table: number | null,
/**
 * Row and column in its table, from 1.
 */
cell: [number, number] | null, };

/**
 * Says how many have gone in before one that needs real keys.
 */
export type TypeAtOnce = { fields: Array<[PermittedElement, string]>, maySubmit: boolean, };

/**
 * Gives the areas that changed since `read`, or none where no part of the picture can be trusted.
 */
export type VerifyFrame = Record<symbol, never>;

export type ViewerRequest = { "type": "paint", page: number, width: number, } | { "type": "save" };

/**
 * The viewport's size, and how much of the page lies beyond it, in CSS pixels.
 */
export type Viewport = { width: number, height: number, above: number, below: number, };

export type WritePassage = { passage: Passage, };
