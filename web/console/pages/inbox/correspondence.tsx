// What a conversation's channel adds to its messages.

import { clock } from "../../lib/format.ts";
import type { Conversation, Received } from "../../lib/types.ts";
import { Icon } from "../../parts/icon.tsx";
import { Warning } from "../../parts/states.tsx";
import { t, wordFor } from "../../words/index.ts";
import { channelName } from "../../words/names.ts";
import { KeptFiles, WholeButton } from "./whole-message.tsx";

/** Goes under the words that the message brought. */
export function Origin({ message }: { message: Received }) {
  const { id, hold, files } = message;
  return (
    <div class="origin">
      <KeptFiles message={id} files={files.filter((file) => !file.is_decoration)} />
      <Warning text={hold && t.mail.holds[hold]} />
      <WholeButton message={message} />
    </div>
  );
}

/** What happened on the channel and added no words. */
export function channelNotes({ received, undelivered }: Conversation) {
  const failures = undelivered.map((it, index) => ({ at: it.at, note: <Undelivered key={index} {...it} /> }));
  const wordless = received
    .filter(({ message_id: messageId }) => messageId === null)
    .map((it) => ({ at: it.received_at, note: <Wordless key={it.id} message={it} /> }));
  return [...failures, ...wordless];
}

function Undelivered({ to, cause }: Conversation["undelivered"][number]) {
  return (
    <div class="notice bad">
      <Icon name="alert" />
      <div>
        <strong>{t.mail.undelivered(to)}</strong>
        <p class="code">{cause}</p>
      </div>
    </div>
  );
}

function Wordless({ message }: { message: Received }) {
  const { channel, hold, subject, received_at: at } = message;
  return (
    <div class="notice wordless">
      <Icon name="mail" />
      <div>
        <p>
          <strong>{wordFor(t.mail.aside.kinds, hold ?? "", channelName(channel))}</strong>
          {" · "}
          <time dateTime={at}>{clock(at)}</time>
        </p>
        <p class="clipped" dir="auto">
          {subject ?? t.mail.noSubject}
        </p>
        <WholeButton message={message} />
      </div>
    </div>
  );
}
