import { DAY_MS } from "../../base/time.ts";

export const MB = 1024 * 1024;

export const MAX_FILE_BYTES = 10 * MB;

/** The customer and staff each have this much in a conversation, so neither can use up the other's room. */
export const ALLOWANCE = { files: 20, bytes: 40 * MB };

/** Guests can upload, and can open as many conversations as they like. */
export const UPLOADS_PER_ADDRESS = { requests: 100, seconds: 3600 };

/** What is stored in a day. Customers are not part of `allGuests`, so no crowd of guests can use up their room. */
export const BYTES_A_DAY = { each: 100 * MB, allGuests: 1000 * MB };

/** How long an upload is kept if no message names it. */
export const UNSENT_MS = DAY_MS;
