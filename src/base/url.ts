/** Undefined unless the text is an http or https URL. */
export function parseHttpUrl(text: string): URL | undefined {
  const url = URL.parse(text);
  return url && /^https?:$/.test(url.protocol) ? url : undefined;
}

export function hasCredentials({ username, password }: URL): boolean {
  return username !== "" || password !== "";
}
