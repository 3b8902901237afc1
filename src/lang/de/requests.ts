import type { Requests } from "../requests.ts";

export const requests: Requests = {};
