// The files of a message in the log.
import { useEffect, useRef, useState } from "preact/hooks";
import type { Attachment } from "../api.ts";
import { IMAGE_TYPES } from "../files.ts";
import type { Props } from "./common.ts";
import { Icon } from "./icon.tsx";
import { Link } from "./link.tsx";

type FileProps = Props & { file: Attachment };

export function Attachments({ chat, t, files = [] }: Props & { files: Attachment[] | undefined }) {
  if (files.length === 0) return null;
  return (
    <div class="attachments">
      {files.map((file) => {
        const Shown = IMAGE_TYPES.includes(file.media_type) ? Photo : Download;
        return <Shown key={file.id} chat={chat} t={t} file={file} />;
      })}
    </div>
  );
}

/** It is fetched once it is in sight, since every page of the shop loads the widget. */
function Photo({ chat, t, file }: FileProps) {
  const [address, setAddress] = useState<string>();
  const [hasFailed, setFailed] = useState(false);
  const frame = useRef<HTMLDivElement>(null);

  useEffect(() => {
    const observer = new IntersectionObserver((entries) => {
      if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
      observer.disconnect();
      chat.files.addressOf(file).then(setAddress, () => setFailed(true));
    });
    if (frame.current) observer.observe(frame.current);
    return () => observer.disconnect();
  }, [file.id]);

  if (hasFailed) return <Download chat={chat} t={t} file={file} />;
  return (
    <div class="photo" ref={frame}>
      {address && (
        <Link href={address}>
          <img src={address} alt={file.name || t.files.unnamed} onError={() => setFailed(true)} />
        </Link>
      )}
    </div>
  );
}

function Download({ chat, t, file }: FileProps) {
  const [status, setStatus] = useState<"loading" | "failed">();
  const name = file.name || t.files.unnamed;

  async function save(): Promise<void> {
    setStatus("loading");
    try {
      const href = await chat.files.addressOf(file);
      Object.assign(document.createElement("a"), { href, download: name }).click();
      setStatus(undefined);
    } catch {
      setStatus("failed");
    }
  }

  return (
    <button
      type="button"
      class="document"
      aria-busy={status === "loading"}
      onClick={() => status === "loading" || save()}
    >
      <Icon name="file" />
      <span>
        {name} {status === "failed" && <small role="alert">{t.files.unavailable}</small>}
      </span>
    </button>
  );
}
