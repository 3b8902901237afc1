// The files of a reply that is being written. Each is uploaded at once, so a refusal comes before the reply is sent.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { api, Problem, withQuery } from "../../lib/api.ts";
import { explainWith } from "../../lib/explain.ts";
import { newKey } from "../../lib/keys.ts";
import type { Attachment } from "../../lib/types.ts";
import { AttachedFile } from "../../parts/attachments.tsx";
import { Icon } from "../../parts/icon.tsx";
import { t } from "../../words/index.ts";
import type { Draft, EditDraft } from "./draft.ts";

const MAX_FILES = 10;
const MAX_BYTES = 10 * 1024 * 1024;
const ACCEPTED = "image/jpeg,image/png,image/webp,image/gif,application/pdf";

type OnFiles = (files: File[]) => void;

export function attach(conversation: string, draft: Draft, edit: EditDraft, files: File[]): void {
  const room = MAX_FILES - draft.files.length;
  edit(() => ({ refusals: files.length > room ? [t.files.tooMany(MAX_FILES)] : [] }));
  for (const file of files.slice(0, room)) void upload(conversation, edit, file);
}

async function upload(conversation: string, edit: EditDraft, file: File): Promise<void> {
  const { name, size } = file;
  const key = newKey();
  edit(({ files }) => ({ files: [...files, { key, name }] }));
  try {
    if (size > MAX_BYTES) throw new Problem({ code: "too_large", detail: "" });
    const path = withQuery(`/conversations/${conversation}/attachments`, { name });
    const uploaded = await api<Attachment>("POST", path, file);
    edit(({ files }) => ({ files: files.map((it) => (it.key === key ? { ...it, uploaded } : it)) }));
  } catch (error) {
    const why = explainWith(t.files.problems)(error);
    edit(({ files, refusals }) => ({
      files: files.filter((it) => it.key !== key),
      refusals: [...refusals, t.files.refused(name, why)],
    }));
  }
}

export function DraftFiles({ conversation, draft, edit }: { conversation: string; draft: Draft; edit: EditDraft }) {
  if (draft.files.length === 0) return null;
  const remove = (key: string) => edit(({ files }) => ({ files: files.filter((it) => it.key !== key) }));
  return (
    <ul class="attachments" aria-label={t.files.title}>
      {draft.files.map(({ key, name, uploaded }) => (
        <li key={key}>
          {uploaded ? (
            <AttachedFile conversation={conversation} file={uploaded} />
          ) : (
            <small class="clipped" role="status">
              {t.files.uploading(name)}
            </small>
          )}
          <button type="button" class="button quiet" aria-label={t.files.remove(name)} onClick={() => remove(key)}>
            <Icon name="close" />
          </button>
        </li>
      ))}
    </ul>
  );
}

export function FilePicker({ onFiles }: { onFiles: OnFiles }) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <button
        type="button"
        class="button quiet"
        aria-label={t.files.attach}
        title={t.files.attach}
        onClick={() => input.current?.click()}
      >
        <Icon name="clip" />
      </button>
      <input
        ref={input}
        type="file"
        hidden
        multiple
        accept={ACCEPTED}
        onChange={({ currentTarget }) => {
          onFiles([...(currentTarget.files ?? [])]);
          // Or choosing the same file again would do nothing.
          currentTarget.value = "";
        }}
      />
    </>
  );
}

/**
 * Takes files that are dropped or pasted anywhere in the window, since a drop that missed would have the browser open
 * the file. Returns whether one is being dragged over it.
 */
export function useIncomingFiles(onFiles: OnFiles): boolean {
  const [isOver, setOver] = useState(false);
  useLayoutEffect(() => {
    const listening = new AbortController();
    const options = { signal: listening.signal };

    function take(event: Event, data: DataTransfer | null) {
      setOver(false);
      if (!data?.files.length) return;
      event.preventDefault();
      onFiles([...data.files]);
    }
    function hover(event: DragEvent) {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setOver(true);
    }
    function paste(event: ClipboardEvent) {
      // What is copied from a spreadsheet or a document comes with a picture of itself, which nobody meant to send.
      const isRichText = ["text/html", "text/plain"].every((type) => event.clipboardData?.types.includes(type));
      if (!isRichText) take(event, event.clipboardData);
    }
    addEventListener("dragover", hover, options);
    addEventListener("dragleave", () => setOver(false), options);
    addEventListener("drop", (event) => take(event, event.dataTransfer), options);
    addEventListener("paste", paste, options);
    return () => listening.abort();
  }, [onFiles]);
  return isOver;
}
