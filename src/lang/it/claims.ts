import type { ClaimWords } from "../claims.ts";

export const claims: ClaimWords = {};
