// Taking one file, whether it is dropped or chosen.
import { useState } from "preact/hooks";
import { t } from "../words/index.ts";
import { Icon } from "./icon.tsx";
import { Complaint } from "./states.tsx";

export interface FileRules {
  maxMb: number;
  /** What to say of a file that is too large, and of several at once. */
  tooLarge: string;
  oneAtATime: string;
}

interface PickProps {
  rules: FileRules;
  onFile(file: File): void;
}

function useFilePick({ rules, onFile }: PickProps) {
  const [complaint, complain] = useState<string>();
  function take(files: FileList | null | undefined): void {
    const [file, another] = [...(files ?? [])];
    if (!file) return;
    const isTooLarge = file.size > rules.maxMb * 2 ** 20;
    complain(another ? rules.oneAtATime : isTooLarge ? rules.tooLarge : undefined);
    if (!another && !isTooLarge) onFile(file);
  }
  function onChange({ currentTarget }: { currentTarget: HTMLInputElement }): void {
    take(currentTarget.files);
    // Otherwise the same file, once it is mended, could not be chosen again.
    currentTarget.value = "";
  }
  return { take, onChange, complaint };
}

export function FileButton({ label, class: style, ...pick }: PickProps & { label: string; class: string }) {
  const { onChange, complaint } = useFilePick(pick);
  return (
    <>
      <label class={`button ${style}`}>
        {label}
        <input type="file" class="unseen" onChange={onChange} />
      </label>
      <Complaint text={complaint} />
    </>
  );
}

interface DropProps extends PickProps {
  title: string;
  formats: string;
  class?: string;
  busy?: boolean;
}

export function FileDrop({ title, formats, class: style = "", busy, ...pick }: DropProps) {
  const [isOver, setOver] = useState(false);
  const { take, onChange, complaint } = useFilePick(pick);
  return (
    <>
      <label
        class={`drop ${style}`}
        aria-busy={busy}
        data-over={isOver ? "" : undefined}
        onDragOver={(event) => {
          event.preventDefault();
          setOver(true);
        }}
        onDragLeave={() => setOver(false)}
        onDrop={(event) => {
          event.preventDefault();
          setOver(false);
          take(event.dataTransfer?.files);
        }}
      >
        <Icon name="upload" />
        <strong aria-live="polite">{title}</strong>
        <span>{formats}</span>
        <span class="button">{t.common.chooseFile}</span>
        <input type="file" class="unseen" onChange={onChange} />
      </label>
      <Complaint text={complaint} />
    </>
  );
}
