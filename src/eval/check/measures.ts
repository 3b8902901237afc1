// Time and money in the sample. Amounts are in cents throughout this folder.

export const START = Date.parse("2026-01-05T09:00:00Z");
export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** The price of a medium mug. */
export const MUG = 1200;

export const cents = (amount: unknown) => Math.round(Number(amount) * 100);
export const decimal = (amount: number) => (amount / 100).toFixed(2);

export function total(amounts: readonly number[]): number {
  return amounts.reduce((sum, amount) => sum + amount, 0);
}
