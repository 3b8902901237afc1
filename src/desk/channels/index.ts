// The desk's side of every channel. A message is received, given its turn by one job, and its answer sent by another.

import { HOUR_MS } from "../../base/time.ts";
import { described } from "../job-handler.ts";
import type { Module } from "../module.ts";
import { answerJob } from "./answer.ts";
import { describeAnswer, describeRecipient, describeSend } from "./describe-jobs.ts";
import { ANSWER_JOB } from "./inbound.ts";
import { NOTICE_JOB, queueNotice, sendUnread } from "./notices.ts";
import { SEND_JOB, sendJob } from "./outbound.ts";
import { erase, eraseOldMessages, exportMessages } from "./privacy.ts";
import { queueReply, queueReplyJob, REPLY_JOB } from "./replies.ts";

export const channels: Module = {
  name: "channels",
  async on(event, tx, emit) {
    await queueNotice(event, tx, emit);
    await queueReplyJob(event, tx, emit);
  },
  jobs: {
    [ANSWER_JOB]: described(answerJob, describeAnswer),
    [REPLY_JOB]: described(
      async ({ conversation }, desk) => (conversation === null ? undefined : queueReply(desk, conversation)),
      describeRecipient,
    ),
    [NOTICE_JOB]: described(sendUnread, describeRecipient),
    [SEND_JOB]: described(sendJob, describeSend),
  },
  periodic: { forget_messages: { everyMs: HOUR_MS, run: eraseOldMessages } },
  erase,
  export: { customer: exportMessages },
  guestAddresses: "readers",
};
