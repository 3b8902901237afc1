/** A stranger's file is served from the console's own origin, so no browser may ever take it for a page. */
export function download({ name, mediaType, content }: { name: string; mediaType: string; content: Buffer }): Response {
  return new Response(content, {
    headers: {
      "content-type": mediaType,
      "content-disposition": downloadAs(name),
      "content-security-policy": "default-src 'none'; sandbox",
      "x-content-type-options": "nosniff",
      "cross-origin-resource-policy": "same-origin",
      "cache-control": "private, no-store",
    },
  });
}

/** As RFC 6266 has it: the name in UTF-8, after one in ASCII for clients that know no better. */
export function downloadAs(name: string): string {
  const encoded = encodeURIComponent(name).replace(/['()*]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`);
  return `attachment; filename="${name.replace(/[^\w .-]/g, "_")}"; filename*=UTF-8''${encoded}`;
}
