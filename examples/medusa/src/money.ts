import { decimalsOf } from "guichet/desk";

/** Medusa's amounts are in major units, and it does not round them: a discounted line may cost 35.9964. */
export function toMinor(amount: number, currency: string): number {
  return Math.round(amount * 10 ** decimalsOf(currency.toUpperCase()));
}

export function toMajor(amount: number, currency: string): number {
  return amount / 10 ** decimalsOf(currency.toUpperCase());
}

export function sum(amounts: number[]): number {
  return amounts.reduce((total, amount) => total + amount, 0);
}
