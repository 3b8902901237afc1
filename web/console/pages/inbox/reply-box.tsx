import { useDesk } from "../../lib/desk.ts";
import { correspondentOf } from "../../lib/format.ts";
import type { Conversation } from "../../lib/types.ts";
import { MAIL } from "../../parts/channel.tsx";
import { Icon } from "../../parts/icon.tsx";
import { Complaint, Warning } from "../../parts/states.tsx";
import { t } from "../../words/index.ts";
import { ReplyAids } from "./assist/reply-aids.tsx";
import { type BoxProps, onBoxKey } from "./box.ts";
import { MAX_CHARS } from "./draft.ts";
import { useSavedReplies } from "./saved-replies.tsx";
import { SendingNotices, useSending } from "./sending.tsx";
import { attach, DraftFiles, FilePicker, useIncomingFiles } from "./uploads.tsx";

export function ReplyBox(box: BoxProps) {
  const { conversation, draft, edit, field, onTyping } = box;
  const { id, assignee, with_human: withHuman } = conversation;
  const { session } = useDesk();
  const sending = useSending(box);
  const saved = useSavedReplies(box);
  const onFiles = (files: File[]) => attach(id, draft, edit, files);
  const isDropping = useIncomingFiles(onFiles);

  function use(text: string) {
    edit(() => ({ text }));
    field.current?.focus();
  }

  const colleague = assignee?.id === session.id ? undefined : assignee?.name;
  const hint = colleague ? t.inbox.colleague(colleague) : withHuman ? t.inbox.shortcut : t.inbox.takesOver;
  const label = t.inbox.replyTo(correspondentOf(conversation));
  return (
    <>
      <SendingNotices {...box} sending={sending} />
      <Complaint text={draft.refusals.join(" ")} />
      <Destination conversation={conversation} />
      <ReplyAids conversation={conversation} text={draft.text} onUse={use} />
      <div class="box" data-dropping={isDropping || undefined}>
        <DraftFiles conversation={id} draft={draft} edit={edit} />
        <textarea
          ref={field}
          aria-label={label}
          placeholder={label}
          rows={2}
          maxLength={MAX_CHARS}
          value={draft.text}
          onInput={(event) => {
            edit(() => ({ text: event.currentTarget.value }));
            onTyping("replying");
            saved.onInput(event);
          }}
          onKeyDown={(event) => onBoxKey(event, sending.send)}
        />
        <div class="row">
          <FilePicker onFiles={onFiles} />
          {saved.button}
          <small class={hint === t.inbox.shortcut ? "for-keyboards" : undefined}>{hint}</small>
          <button
            type="button"
            onClick={sending.send}
            class="button primary end"
            aria-busy={sending.busy}
            disabled={sending.isHeld}
          >
            <Icon name="send" />
            {t.inbox.send}
          </button>
        </div>
      </div>
      {saved.picker}
    </>
  );
}

/** Says nothing of a reply that goes through the chat. */
function Destination({ conversation }: { conversation: Conversation }) {
  const { channel, reply_address: address, is_on_channel: isOnChannel } = conversation;
  const { overview } = useDesk();
  const words = t.mail.composer;
  if (!isOnChannel) return null;
  if (address === null) {
    const lacksMailServer = channel === MAIL && !overview.sends_mail;
    return <Warning text={lacksMailServer ? words.noMailServer : words.unreachable} />;
  }
  return (
    <small class="destination">
      <Icon name={channel === MAIL ? "mail" : "message"} />
      {words.leaves(address)}
    </small>
  );
}
