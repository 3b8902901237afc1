import sharp from "sharp";
import { ADMIN_TOKEN } from "./server.ts";

/** A plain picture, to be given a format. */
export const picture = (width = 40, height = 30, background = "teal") =>
  sharp({ create: { width, height, channels: 3, background } });

export const pdf = (text = "Invoice 1042") => Buffer.from(`%PDF-1.4\n% ${text}\ntrailer <<>>\n%%EOF\n`);

/** The files of a conversation, as the bearer of its token sees them, or as staff do if it comes with none. */
export function filesOf({ origin }, { id, token }) {
  const base = `${origin}/v1${token ? "" : "/admin"}/conversations/${id}/attachments`;
  const authorization = `Bearer ${token ?? ADMIN_TOKEN}`;
  return {
    async upload(body, name = "upload", headers = {}) {
      const request = { method: "POST", body, duplex: "half", headers: { authorization, ...headers } };
      const response = await fetch(`${base}?name=${encodeURIComponent(name)}`, request);
      return { ...(await response.json()), status: response.status, headers: response.headers };
    },
    async download(file) {
      const response = await fetch(`${base}/${file.id}`, { headers: { authorization } });
      return { status: response.status, headers: response.headers, bytes: Buffer.from(await response.arrayBuffer()) };
    },
  };
}
