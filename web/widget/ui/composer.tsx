import type { RefObject } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { isBusy } from "../state.ts";
import type { Props } from "./common.ts";
import { Icon } from "./icon.tsx";
import { Picker, Uploads } from "./uploads.tsx";

const MAX_MESSAGE_CHARS = 8_000;

export function Composer({ chat, t, input }: Props & { input: RefObject<HTMLTextAreaElement | null> }) {
  const { settings, uploads, refusals } = chat.state;
  const [draft, setDraft] = useState("");
  /** Whether Send was pressed while files were still on their way. */
  const [isQueued, setQueued] = useState(false);
  const isUploading = uploads.some(({ stored }) => !stored);
  const canSend = (draft.trim() !== "" || uploads.length > 0) && !isBusy(chat.state);

  useLayoutEffect(() => {
    const field = input.current;
    if (!field) return;
    field.style.height = "";
    if (draft) field.style.height = `${field.scrollHeight}px`;
  }, [draft]);

  useEffect(() => {
    if (!isQueued || isUploading) return;
    setQueued(false);
    // If a file was refused or removed meanwhile, the customer decides whether to send the rest.
    if (canSend && refusals.length === 0 && uploads.length > 0) void send();
  }, [isQueued, isUploading]);

  async function send(): Promise<void> {
    setDraft("");
    const isSent = await chat.files.sendWith((files) => chat.courier.send({ label: draft.trim() }, files));
    if (!isSent) setDraft((typedSince) => typedSince || draft);
  }

  function submit(event: Event): void {
    event.preventDefault();
    if (!canSend) return;
    if (!isUploading) return void send();
    chat.store.set({ refusals: [] });
    setQueued(true);
  }

  function paste(event: ClipboardEvent): void {
    const files = [...(event.clipboardData?.files ?? [])];
    // Word processors copy a picture of the text along with it.
    const isRichText = event.clipboardData?.types.includes("text/rtf");
    if (!settings?.takes_attachments || files.length === 0 || isRichText) return;
    event.preventDefault();
    chat.files.add(files);
  }

  return (
    <>
      <Uploads chat={chat} t={t} onRemove={() => input.current?.focus()} />
      <div class="writing">
        <form class="composer" onSubmit={submit}>
          <textarea
            ref={input}
            rows={1}
            maxLength={MAX_MESSAGE_CHARS}
            aria-label={t.message}
            placeholder={t.placeholder}
            value={draft}
            onInput={({ currentTarget }) => setDraft(currentTarget.value)}
            onKeyDown={(event) => event.key === "Enter" && !event.shiftKey && !event.isComposing && submit(event)}
            onPaste={paste}
          />
          <button type="submit" aria-label={t.send} disabled={!canSend || isQueued}>
            <Icon name="send" />
          </button>
        </form>
        {/* They come after the field, so that Shift+Tab leads from there straight to a recap's Confirm. */}
        {settings?.takes_attachments && (
          <>
            <Picker chat={chat} t={t} kind="attach" />
            <Picker chat={chat} t={t} kind="camera" />
          </>
        )}
      </div>
    </>
  );
}
