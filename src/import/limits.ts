export const MB = 1024 * 1024;

export const LIMITS = {
  fileBytes: 2048 * MB,
  /** A workbook is read whole, so what counts is its size once unzipped. */
  workbookBytes: 40 * MB,
  /** One row of a table, or one record of a shop file. */
  recordBytes: 2 * MB,
  /** Rows that must wait in memory for the rest of their record. */
  waitingRows: 100_000,
  /** Of a description's HTML, the characters that are read and the depth to which tags may nest. */
  htmlLength: 100_000,
  htmlDepth: 100,
  idLength: 255,
  urlLength: 2048,
  /** A quantity or a stock. */
  count: 1_000_000_000,
};

/** How many records are read, merged and written at a time. */
export const BATCH = 200;
