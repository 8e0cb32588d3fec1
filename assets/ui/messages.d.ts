// What the interface and the program tell each other. It mirrors `src/shell/command.rs` and `update.rs`.

import type strings from "./strings.json";

/** The names in `strings.json` that begin so, without that beginning. */
type Named<Prefix extends string, Name = keyof typeof strings> = Name extends `${Prefix}.${infer Rest}` ? Rest : never;

export type Stage = "capture" | "vision" | "sanitize" | "gate" | "plan" | "execute";
export type Status = "done" | "suggested" | "failed" | "needs_human" | "denied" | "blocked" | "step_limit";
export type Sheet = "providers" | "profile" | "marks" | "levels" | "audit" | "bookmarks" | "clear-data";
export type Extent = Named<"scope">;
export type Relation = Named<"relation">;
export type Kind = Named<"kind">;
export type Category = Named<"category">;
export type Counts = Partial<Record<Category, number>>;
export type Details = Partial<Record<Kind, string>>;
export type Box = [x: number, y: number, width: number, height: number];

export type Level = Exclude<Named<"level">, "automatic">;

export interface Privacy {
  level: Level;
  reason: Named<"reason">;
}

export interface SentElement {
  id: string;
  role: string;
  name: string;
  bbox: Box;
  value?: string;
  options?: string[];
  checked?: boolean;
  context?: string;
}

/** The part of `docs/protocol.md` that the interface reads. */
export interface SentRequest {
  goal: string;
  screenshot: string | null;
  legend: Record<string, { label: string; origin: string; owners?: string[] }>;
  sanitizedContext: {
    url: string;
    title: string;
    elements: SentElement[];
    viewport: { width: number; height: number };
    tabs?: { title: string }[];
  };
}

export interface Approval {
  kind: "approval";
  of: "send" | "action" | "reveal";
  reason: string;
  values: [string, string][];
  destination: string | null;
}

export interface Listing {
  id: string;
  title: string;
  address: string;
  defaultAddress: string;
  model: string | null;
  defaultModel: string;
  needsKey: boolean;
  keySaved: boolean;
  overrides: string[];
}

export interface Mask {
  element: string | null;
  bbox: Box;
  category: Category;
  rule: Named<"rule">;
  canUnhide: boolean;
  canRemember: boolean;
}

export interface Mark {
  id: string;
  scope: { kind: Extent; name?: string };
  words: string[];
  place: boolean;
  saved: boolean;
}

export interface FalseAlarm {
  id: string;
  origin: string;
  value: string;
  saved: boolean;
}

export interface Entry {
  time: string;
  task: string;
  origin: string;
  goal: string;
  model: string;
  event: Named<"event">;
  detail: string;
  result: Named<"result">;
  hidden: Counts;
  level?: Level;
  reason?: Privacy["reason"];
}

export interface Updates {
  page: {
    address: string;
    progress: number | null;
    security: Named<"security"> | "unknown";
    zoom: number;
    canGoBack: boolean;
    canGoForward: boolean;
    bookmarked: boolean;
    closed: boolean;
    failure: { kind: Named<"failure">; cause: string } | null;
  };
  tabs: { tabs: { id: number; title: string; active: boolean; loading: boolean }[] };
  found: { count: number };
  pointed: { link: string };
  download: { id: number; name: string; progress: number; stage: Named<"download"> };
  permission: { id: number; origin: string; kind: Named<"permission"> };
  permissionClosed: object;
  bookmarks: { bookmarks: { title: string; url: string }[] };
  demo: { titles: string[]; current: number; goal: string };

  preferences: {
    planner: string;
    local: boolean;
    mode: Named<"mode">;
    theme: Named<"theme">;
    private: boolean;
    searches: boolean;
  };
  models:
    | { state: "fetching"; part: string; doneBytes: number; totalBytes: number }
    | { state: "loading" }
    | { state: "ready"; device: string; problems: string[] };
  notice: { topic: string; text: string | null; problem: boolean; sheet: Sheet | null };
  focus: { on: "address" | "find" | "agent" };
  sheet: { sheet: Exclude<Sheet, "providers"> };
  uncover: object;
  settings: { connections: Listing[] };
  connection: { id: string; stage: "testing" | "passed" | "failed"; text: string; keySaved: boolean };
  profile: {
    relations: Relation[];
    kinds: Kind[];
    people: Partial<Record<Relation, Details>>;
    marks: Mark[];
    falseAlarms: FalseAlarm[];
    closedSites: string[];
    passphrase: "unlock" | "choose" | null;
    problem: string | null;
  };
  level: {
    privacy: Privacy | null;
    choices: { hasSite: boolean; forSite: Level | null; everywhere: Level; demanded: Level };
    sites: [string, Level][];
  };
  profileOpEnded: {
    op: Named<"op">;
    problem: string | null;
    invalidFields: { kind: Kind; message: string; readings: string[] }[];
  };
  audit: { words: string; entries: Entry[]; more: boolean };

  previewOpened: object;
  preview: {
    number: number;
    request: SentRequest;
    masks: Mask[];
    kept: Record<string, Named<"keep">>;
    pictures: Box[];
  };
  noPreview: { reason: string };

  started: { goal: string | null; relayed: boolean };
  began: { n: number; stage: Stage };
  ended: { stage: Stage; millis: number };
  gated: {
    verdict: "allow" | "ask" | "block";
    reason: string;
    picture: string | null;
    redactions: Counts;
    privacy: Privacy | null;
  };
  sent: { receipt: number; destination: string; bytes: number };
  receipt: {
    id: number;
    destination: string;
    model: string;
    body: string;
    bytes: number;
    picture: string | null;
    redactions: Counts;
    privacy: Privacy;
  };
  step: { summary: string; rationale: string | null; problem: string | null; timings: Partial<Record<Stage, number>> };
  used: { inputTokens: number; outputTokens: number };
  question: { id: number; question: Approval | { kind: "input" | "file"; prompt: string } };
  questionClosed: object;
  finished: {
    status: Status;
    interruption: "stopped" | "paused" | "handedOver" | "takenOver" | null;
    text: string | null;
    resumable: boolean;
  };
  cleared: object;
}

export type Command =
  | { type: "ready" | "focusPage" | "back" | "forward" | "reload" | "stopLoading" | "newTab" | "showDownloads" }
  | {
      type: "toggleBookmark" | "clearBrowsingData" | "togglePreview" | "toggleThisSite" | "eraseProfile" | "clearAudit";
    }
  | { type: "resume" | "stop" | "pause" | "takeOver" | "newTask" | "fetchModels" }
  | { type: "placePage"; top: number; right: number; windowWidth: number }
  | { type: "coverPage"; covered: boolean }
  | { type: "showSheet"; sheet: Sheet }
  | { type: "focus"; on: Updates["focus"]["on"] }
  | { type: "open"; address: string }
  | { type: "openDemo"; site: number }
  | { type: "switchTab" | "closeTab" | "cancelDownload" | "showReceipt" | "saveReceipt"; id: number }
  | { type: "find"; words: string; backwards: boolean }
  | { type: "zoom"; steps: number }
  | { type: "answerPermission"; id: number; allowed: boolean }
  | { type: "removeBookmark"; url: string }
  | { type: "runGoal"; goal: string }
  | { type: "answer"; question: number; agreed: boolean; value?: string }
  | { type: "markArea"; area: Box; scope: Extent }
  | { type: "markWord"; word: string; scope: Extent }
  | { type: "unmark" | "forgetAlarm" | "setModel"; id: string }
  | { type: "unhide" | "rememberAlarm"; preview: number; mask: number }
  | { type: "setLevelHere"; level: Level | null }
  | { type: "setLevelEverywhere"; level: Level }
  | { type: "resetSiteLevel"; site: string }
  | { type: "setSiteClosed"; site: string; closed: boolean }
  | { type: "describePerson"; relation: Relation; details: Details }
  | { type: "unlock" | "exportProfile" | "importProfile"; passphrase: string }
  | { type: "searchAudit"; words: string }
  | { type: "exportAudit"; asCsv: boolean }
  | { type: "connect"; id: string; entered: { address: string; model: string; key: string; forgetKey: boolean } };
