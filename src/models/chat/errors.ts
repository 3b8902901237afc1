// What a Chat Completions server says when it fails.

/**
 * Most servers put it in `error`, as a text or an object. Mistral and Cerebras put it in `message`, Python servers in
 * `detail`, and Gemini wraps its answer in a list.
 */
export function errorMessageIn(body: string): string | undefined {
  try {
    const [{ error, message, detail }] = [JSON.parse(body)].flat();
    const said: unknown = error?.message || error || message || detail;
    if (!said) return undefined;
    return typeof said === "string" ? said : JSON.stringify(said);
  } catch {
    return undefined;
  }
}
