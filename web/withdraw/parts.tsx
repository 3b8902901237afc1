// What the page's steps share.
import { type ComponentChildren, createContext, type InputHTMLAttributes } from "preact";
import { useContext, useEffect, useRef, useState } from "preact/hooks";
import { Problem } from "../widget/api.ts";
import type { Labels, Settings } from "./api.ts";

/** Signing in by code has the widget's labels. */
type AllLabels = Labels & { widget: Settings["labels"] };

export const Words = createContext<AllLabels | undefined>(undefined);

export function useWords(): AllLabels {
  const words = useContext(Words);
  if (!words) throw new Error("the page is drawn without its labels");
  return words;
}

/** It takes the focus, so that a screen reader says that the step has changed. */
export function Title({ children }: { children: string }) {
  const title = useRef<HTMLHeadingElement>(null);
  useEffect(() => title.current?.focus(), []);
  return (
    <h1 ref={title} tabIndex={-1}>
      {children}
    </h1>
  );
}

export function Field({ label, ...input }: { label: string } & InputHTMLAttributes<HTMLInputElement>) {
  return (
    <label class="field">
      {label}
      <input required {...input} />
    </label>
  );
}

export function Link({ onClick, children }: { onClick(): void; children: string }) {
  return (
    <button type="button" class="link" onClick={onClick}>
      {children}
    </button>
  );
}

interface FormProps {
  /** The words on its button. */
  verb: string;
  /** Gets the fields by name. It may return what is wrong with them. */
  act(field: (name: string) => string): Promise<string | undefined> | Promise<void> | void;
  children?: ComponentChildren;
}

/** It is sent once at a time, and keeps what was typed if that fails. */
export function Form({ verb, act, children }: FormProps) {
  const words = useWords();
  const [isBusy, setBusy] = useState(false);
  const [failure, setFailure] = useState("");

  async function submit(event: SubmitEvent & { currentTarget: HTMLFormElement }) {
    event.preventDefault();
    if (isBusy) return;
    const fields = new FormData(event.currentTarget);
    setBusy(true);
    setFailure("");
    try {
      setFailure((await act((name) => String(fields.get(name) ?? "").trim())) ?? "");
    } catch (error) {
      setFailure(explain(error, words));
    }
    setBusy(false);
  }

  return (
    <form onSubmit={submit}>
      {children}
      {failure && (
        <p class="failure" role="alert">
          {failure}
        </p>
      )}
      <button type="submit" aria-busy={isBusy}>
        {verb}
      </button>
    </form>
  );
}

function explain(error: unknown, { widget: { problems }, tooMany, failed }: AllLabels): string {
  const code = error instanceof Problem ? error.code : "";
  if (code === "wrong_code" || code === "code_expired" || code === "bad_input") return problems[code];
  return code === "rate_limited" ? tooMany : failed;
}
