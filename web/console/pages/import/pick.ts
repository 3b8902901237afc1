import { useState } from "preact/hooks";
import { t } from "../../words/index.ts";
import { MAX_MB } from "./upload.ts";

type Take = (files: FileList | null | undefined) => void;

/** Takes one file that is small enough, or says why not. */
export function useFilePick(onFile: (file: File) => void): { take: Take; complaint: string | undefined } {
  const [complaint, complain] = useState<string>();
  return {
    complaint,
    take(files) {
      const [file, another] = [...(files ?? [])];
      if (another) complain(t.import.oneAtATime);
      else if (file && file.size > MAX_MB * 2 ** 20) complain(t.import.tooLarge(MAX_MB));
      else if (file) onFile(file);
    },
  };
}
