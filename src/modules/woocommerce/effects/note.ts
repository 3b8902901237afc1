import { z } from "zod";
import { type Api, isNoSuchRecord } from "../api.ts";

const notesSchema = z.array(z.object({ note: z.string() }));

/** A private note. WooCommerce shows notes as HTML, and this one may quote a customer. */
export async function addNote(api: Api, ref: string, { mark, text }: { mark: string; text: string }): Promise<void> {
  const path = `orders/${ref}/notes`;
  const signature = `(${escaped(mark)})`;
  try {
    const notes = await api.get(path, notesSchema, { query: { type: "internal", _fields: "note" } });
    if (notes.some(({ note }) => note.includes(signature))) return;
    await api.write("POST", path, { note: `${escaped(text)} ${signature}`, customer_note: false });
  } catch (error) {
    if (!isNoSuchRecord(error)) throw error;
  }
}

function escaped(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}
