import { useState } from "preact/hooks";
import { API } from "../lib/api.ts";
import type { Attachment } from "../lib/types.ts";
import { t } from "../words/index.ts";
import { Dialog } from "./dialog.tsx";
import { Icon } from "./icon.tsx";

export function Attachments({ conversation, files }: { conversation: string; files: Attachment[] }) {
  if (files.length === 0) return null;
  return (
    <ul class="attachments" aria-label={t.files.title}>
      {files.map((file) => (
        <li key={file.id}>
          <AttachedFile conversation={conversation} file={file} />
        </li>
      ))}
    </ul>
  );
}

/** An image is a thumbnail that opens large. A PDF is only ever downloaded. */
export function AttachedFile({ conversation, file }: { conversation: string; file: Attachment }) {
  const [isEnlarged, enlarge] = useState(false);
  const url = `${API}/conversations/${conversation}/attachments/${file.id}`;
  const name = file.name ?? file.id;
  const download = (label: string) => (
    <a class="button download" href={url} download title={name}>
      <Icon name="download" />
      <span class="clipped">{label}</span>
    </a>
  );

  if (!file.media_type.startsWith("image/")) return download(name);
  return (
    <>
      <button type="button" class="thumbnail" title={name} onClick={() => enlarge(true)}>
        <img src={url} alt={t.files.enlarge(name)} loading="lazy" draggable={false} />
      </button>
      {isEnlarged && (
        <Dialog title={name} verb={t.common.close} onClose={() => enlarge(false)}>
          <img class="enlarged" src={url} alt={name} draggable={false} />
          {download(t.files.download)}
        </Dialog>
      )}
    </>
  );
}
