// A file's name is its sender's text, and ends up in pages, headers, mail and download folders.

const MAX_STEM_CHARS = 80;

const EXTENSIONS = { "image/jpeg": "jpg", "image/png": "png", "application/pdf": "pdf" };

/** It always ends as its content says, so that no download is opened as a page or as a program. */
export function fileName(given: string, mediaType: keyof typeof EXTENSIONS): string {
  const withoutFolders = given.split(/[/\\]/).at(-1) ?? "";
  const cleaned = withoutFolders
    .normalize()
    // Among these are the invisible marks that reverse text, and what Windows refuses in a name.
    .replace(/[\p{C}\s<>:"|?*]+/gu, " ")
    .trim()
    .replace(/\.[a-z][a-z\d]{1,4}$/i, "")
    .replace(/^[. ]+/, "");
  const stem = [...cleaned].slice(0, MAX_STEM_CHARS).join("").trim();
  return `${stem || "file"}.${EXTENSIONS[mediaType]}`;
}

/** As RFC 6266 has it: the name in UTF-8, after one in ASCII for clients that know no better. */
export function downloadAs(name: string): string {
  const encoded = encodeURIComponent(name).replace(/['()]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`);
  return `attachment; filename="${name.replace(/[^\w .-]/g, "_")}"; filename*=UTF-8''${encoded}`;
}
