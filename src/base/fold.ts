/** Lower case and without accents, so that "Café" and "cafe" compare equal. */
export function foldAccents(text: string): string {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}
