// Names that the interface derives from the generated `messages.d.ts`.

import type { AuditEntry, Category, Level, MessageId, PlanRequest, Question, Reason, Update } from "./messages.js";

/** Each update by its type. */
export type Updates = { [Each in Update as Each["type"]]: Each };

/** The ids in the catalogue that begin so, without that beginning. */
export type Named<Prefix extends string, Id = MessageId> = Id extends `${Prefix}-${infer Rest}` ? Rest : never;

export type Approval = Extract<Question, { kind: "approval" }>;
export type Counts = Partial<Record<Category, number>>;
export type Details = Partial<Record<string, string>>;
export type SentElement = PlanRequest["sanitizedContext"]["elements"][number];

/** The trail stores these columns as text. Each holds the end of a message's id. */
export type WordedAuditEntry = AuditEntry & {
  event: Named<"event"> | "approval";
  result: Named<"result">;
  level: Level | "";
  reason: Reason | "";
};
