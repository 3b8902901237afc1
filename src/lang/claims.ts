export type ClaimWords = object;
