// Choosing files for the next message, and seeing them before it leaves.
import { useRef } from "preact/hooks";
import { IMAGE_TYPES } from "../files.ts";
import { fill } from "../language.ts";
import type { Props } from "./common.ts";
import { Icon } from "./icon.tsx";
import { Picture } from "./picture.tsx";

// Naming the types makes an iPhone convert its HEIC photos.
const INPUTS = {
  attach: { accept: [...IMAGE_TYPES, "application/pdf"].join(), multiple: true },
  camera: { accept: "image/*", capture: "environment" },
} as const;

export function Picker({ chat, t, kind }: Props & { kind: keyof typeof INPUTS }) {
  const input = useRef<HTMLInputElement>(null);
  const label = t.files[kind];
  return (
    <>
      <button
        type="button"
        class={`pick ${kind}`}
        aria-label={label}
        title={label}
        onClick={() => input.current?.click()}
      >
        <Icon name={kind} />
      </button>
      <input
        {...INPUTS[kind]}
        ref={input}
        type="file"
        hidden
        onChange={({ currentTarget }) => {
          chat.files.add([...(currentTarget.files ?? [])]);
          // Otherwise the same file could not be chosen again.
          currentTarget.value = "";
        }}
      />
    </>
  );
}

export function Uploads({ chat, t, onRemove }: Props & { onRemove(): void }) {
  const { uploads, refusals } = chat.state;
  return (
    <>
      <div role="alert" class="refusals">
        {refusals.map(({ name, cause }, index) => (
          <p key={index} class="note trouble">
            {fill(t.files.problems[cause], "name", name)}
          </p>
        ))}
      </div>
      {uploads.length > 0 && (
        <ul class="uploads">
          {uploads.map(({ key, name, preview, progress, stored }) => (
            <li key={key} title={name}>
              <Picture src={preview}>
                <Icon name="file" />
                <span>{name}</span>
              </Picture>
              {!stored && <progress value={progress} aria-label={fill(t.files.uploading, "name", name)} />}
              <button
                type="button"
                aria-label={fill(t.files.remove, "name", name)}
                onClick={() => {
                  chat.files.remove(key);
                  onRemove();
                }}
              >
                <Icon name="close" />
              </button>
            </li>
          ))}
        </ul>
      )}
    </>
  );
}
