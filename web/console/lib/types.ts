// The console's names for what /v1/admin answers.
import type { Answer, Schemas } from "../../api-types.ts";

export type Account = Schemas["Account"];
export type Approval = Schemas["Approval"];
export type Attachment = Schemas["Attachment"];
export type Conversation = Schemas["StaffConversation"];
export type FailedJob = Schemas["FailedJob"];
export type ImportProgress = Schemas["ImportProgress"];
export type ImportReport = Schemas["ImportReport"];
export type Intent = Schemas["Intent"];
export type Message = Schemas["Message"];
export type Order = Schemas["Order"];
export type OrderCard = Schemas["OrderCard"];
export type Overview = Schemas["Overview"];
export type Person = Schemas["Person"];
export type Received = Schemas["ReceivedMessage"];
export type Session = Schemas["Session"];
export type Source = Schemas["Source"];
export type Spend = Schemas["Spend"];
export type Stats = Schemas["Stats"];
export type Step = Schemas["TraceStep"];
export type Summary = Schemas["ConversationSummary"];
export type Task = Schemas["Task"];
export type WholeMessage = Schemas["WholeMessage"];

export type Allowance = Spend["budget"]["conversation"];
export type Page<Item> = Omit<Answer<"GET /v1/admin/conversations">, "items"> & { items: Item[] };
export type Profile = Answer<"GET /v1/admin/customers/{id}">;

export const OUTCOMES = ["action", "silence", "handoff"] as const satisfies Summary["outcome"][];
export const RECORDS = ["products", "customers", "orders", "ledger"] as const satisfies (keyof ImportReport)[];
