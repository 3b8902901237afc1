import { answerWith, asBuffer } from "../../../base/thread.ts";
import { type Reading, readMail } from "./read.ts";

answerWith(({ source, reading }: { source: Uint8Array; reading: Reading }) => readMail(asBuffer(source), reading));
