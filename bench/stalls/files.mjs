// Large files of the kinds that a desk is sent.
import { randomBytes } from "node:crypto";
import { strToU8, zipSync } from "fflate";
import sharp from "sharp";
import { sentence } from "../search/fill.mjs";

const MB = 1024 * 1024;
const repeat = (length, item) => Array.from({ length }, (_, n) => item(n));

export const prose = (paragraphs) => repeat(paragraphs, (n) => `## Part ${n}\n\n${sentence()}.`).join("\n\n");

export const html = (paragraphs) =>
  `<html><body><article>${repeat(paragraphs, () => `<p>${sentence()}.</p>`).join("\n")}</article></body></html>`;

export function workbook(records) {
  const cell = (value) => `<c t="inlineStr"><is><t>${value}</t></is></c>`;
  const rows = [Object.keys(records[0]), ...records.map(Object.values)].map((values, row) => {
    const cells = values.map((value, column) => cell(value).replace("<c", `<c r="${"ABCDEFGH"[column]}${row + 1}"`));
    return `<row r="${row + 1}">${cells.join("")}</row>`;
  });
  const relations = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
  const parts = {
    "xl/workbook.xml": `<workbook xmlns:r="${relations}"><sheets><sheet name="Products" sheetId="1" r:id="r1"/></sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships><Relationship Id="r1" Type="${relations}/worksheet" Target="worksheets/sheet1.xml"/></Relationships>`,
    "xl/worksheets/sheet1.xml": `<worksheet><sheetData>${rows.join("")}</sheetData></worksheet>`,
  };
  return zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)])));
}

/** A page of text, and a comment that brings the file to that size. */
export function pdf(megabytes) {
  const text = repeat(700, (n) => `BT /F 1 Tf 50 ${750 - n} Td (${sentence().replaceAll("é", "e")}.) Tj ET`).join("\n");
  const font = "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>";
  return Buffer.from(`%PDF-1.4
% ${randomBytes((megabytes * MB) / 2).toString("hex")}
1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj
3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents 4 0 R/Resources<</Font<</F ${font}>>>>>> endobj
4 0 obj <</Length ${text.length}>> stream\n${text}\nendstream endobj
trailer <</Root 1 0 R>>\n%%EOF\n`);
}

export function photo() {
  const raw = { width: 4000, height: 3000, channels: 3 };
  return sharp(randomBytes(raw.width * raw.height * raw.channels), { raw })
    .jpeg()
    .toBuffer();
}

export function mail({ from, body = "<p>Here are the papers.</p>", files = [] }) {
  const encoded = (file) => file.toString("base64").replace(/.{76}/g, "$&\r\n");
  const parts = [
    `Content-Type: text/html; charset=utf-8\r\n\r\n${body}`,
    ...files.map(
      (file) => `Content-Type: application/pdf\r\nContent-Transfer-Encoding: base64\r\n\r\n${encoded(file)}`,
    ),
  ];
  const head = `From: ${from}\r\nTo: help@shop.example\r\nSubject: My order\r\nMessage-ID: <${randomBytes(8).toString("hex")}@example.com>`;
  return `${head}\r\nContent-Type: multipart/mixed; boundary=part\r\n\r\n${parts.map((part) => `--part\r\n${part}\r\n`).join("")}--part--\r\n`;
}

export function mbox(mails) {
  const one = (n) => `From x Mon Jan  5 09:00:00 2026\n${mail({ from: `zoe${n}@example.com`, body: html(10) })}\n`;
  return repeat(mails, one).join("");
}

export const ticketsCsv = (rows) =>
  `email,message\n${repeat(rows, (n) => `zoe${n}@example.com,Where is my order? ${sentence()}`).join("\n")}`;
