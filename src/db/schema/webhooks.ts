export interface WebhookTables {
  /** Which of the endpoints in guichet.yaml want which events. URLs and secrets are never stored. */
  subscriptions: { event: string; endpoint: string };
}

export const WEBHOOK_SCHEMA = [
  "create table subscriptions (event text not null, endpoint text not null, primary key (event, endpoint))",
];
