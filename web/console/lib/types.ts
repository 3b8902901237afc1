// What /v1/admin answers, as far as the console reads it. /openapi.json has the whole.

export type Page<Item> = { items: Item[]; next: string | null };
export type Role = "admin" | "agent";
export type Account = { id: string; email: string; name: string; role: Role };
export type Session = Account & { csrf_token: string };
export type Person = { id: string; name: string | null; email: string | null };

export interface Overview {
  waiting: { conversations: number; unanswered: number; approvals: number; tasks: number };
  failed_jobs: number;
  uses_model: boolean;
  over_budget: boolean;
  paused: { by: string; since: string } | null;
  currency: string;
  retention_days: number | null;
  origins: string[];
  sends_mail: boolean;
}

export interface RefundRun {
  status:
    | "refunded"
    | "pending"
    | "awaiting_approval"
    | "refused"
    | "rejected"
    | "expired"
    | "void"
    | "dropped"
    | "unfinished";
  order_id: string;
  amount: string | null;
  reason: string | null;
}

export interface Summary {
  id: string;
  status: "open" | "assistant" | "resolved" | "run" | null;
  customer: Person | null;
  with_human: boolean;
  staff: string | null;
  reason: string | null;
  preview: string | null;
  refund: RefundRun | null;
  waiting_since: string | null;
  updated_at: string;
}

export interface Message {
  id: number;
  at: string;
  by: "user" | "model" | "code" | "guide" | "staff";
  kind: "text" | "recap" | "receipt";
  text: string;
  name?: string;
  extra?: { sources?: { source: string; text: string }[] };
}

export interface Conversation extends Summary {
  messages: Message[];
  tickets: { id: string; reason: string; status: "open" | "resolved" }[];
  approvals: Approval[];
  reply_address: string | null;
}

export interface Approval {
  id: string;
  conversation_id: string;
  customer: Person | null;
  summary: string;
  total?: string;
  reason: string;
  asked_at: string;
  expires_at: string;
  status: "waiting" | "approved" | "rejected" | "expired" | "void";
  decided_by: string | null;
  decided_at: string | null;
}

export interface Task {
  id: string;
  kind: string;
  summary: string;
  warning: string | null;
  choices: { id: string; label: string }[];
  order_id: string | null;
  customer_id: string | null;
  conversation_id: string | null;
  amount: string | null;
  opened_at: string;
  done: { at: string; by: string; choice: string } | null;
}

export interface Step {
  at: string;
  kind: "note" | "message" | "model" | "gate" | "tool" | "plan" | "proposal" | "effect" | "handoff";
  step: string;
  name?: string;
  label: string;
  detail: string;
  stopped: boolean;
  agent?: string;
  plan_step?: string;
  ms?: number;
  cached?: boolean;
  tokens?: { input: number; output: number; cached: number };
  usd?: number | null;
}

export interface Order {
  id: string;
  customer_id: string;
  status: string;
  total: string;
  paid: string;
  refunded: string;
  placed_at: string | null;
  parcels: { number: string; carrier: string | null }[];
  lines: { name: string; quantity: number }[];
}

export interface Profile {
  customer: (Person & { plan: string | null; address: Record<string, string> | null }) | null;
  orders: Order[];
}

export const OUTCOMES = ["action", "silence", "handoff"] as const;

export interface Stats {
  days: ({ date: string; refunded: string } & Record<(typeof OUTCOMES)[number], number>)[];
  handoffs: { reason: string; count: number }[];
  rules: { kind: string; rule: string; count: number }[];
}

export type Allowance = { usd?: number; tokens?: number };

/** A `usd` is null where a price is unknown. */
export interface Spend {
  usd: number | null;
  tokens: number;
  conversations: number;
  models: { model: string; calls: number; input: number; output: number; cache_read: number; usd: number | null }[];
  days: { date: string; usd: number; tokens: number }[];
  budget: { conversation: Allowance; day?: Allowance };
}

export interface FailedJob {
  id: string;
  kind: string;
  conversation_id: string | null;
  attempts: number;
  error: string | null;
}

export const RECORDS = ["products", "customers", "orders", "ledger"] as const;

export type ImportReport = Record<(typeof RECORDS)[number], { added: number; updated: number; unchanged: number }> & {
  dry_run: boolean;
  currency: string | null;
  currency_assumed?: boolean;
  replaced_currency?: string;
  files: { name: string; kind: string }[];
  warnings: string[];
};

export type ImportProgress = { step: "checking" | "importing"; records: number; total?: number };
