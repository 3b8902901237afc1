export const MAX_FILE_MB = 50;
/** Of one file. Each is read, so that the latest can be chosen. */
export const MAX_ROWS = 100_000;
export const MAX_MAILS = 10_000;

export const MAX_TICKETS = 1_000;
export const USUAL_TICKETS = 100;
/** With its subject, a message must fit the runtime's 8,000 characters. */
export const MAX_MESSAGE_CHARS = 7_500;
export const MAX_LINE_CHARS = 300;

export const USUAL_CAP_USD = 2;
export const MAX_CAP_USD = 1_000;
/** A rehearsal stops once this much of the day's budget is gone. The rest is kept for customers. */
export const DAY_BUDGET_SHARE = 0.8;

export const KEPT_DAYS = 30;
