/** An idempotency key. `crypto.randomUUID` is missing on a console that is served over plain HTTP. */
export function newKey(): string {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}
