// Staff start a conversation, by e-mail.

import { useRef, useState } from "preact/hooks";
import type { Answer } from "../../api-types.ts";
import { api } from "../lib/api.ts";
import { useDesk } from "../lib/desk.ts";
import { explainWith } from "../lib/explain.ts";
import { newKey } from "../lib/keys.ts";
import { go } from "../lib/route.ts";
import { t } from "../words/index.ts";
import { Dialog } from "./dialog.tsx";
import { Field } from "./form.tsx";
import { Icon } from "./icon.tsx";
import { toast } from "./toasts.tsx";

const words = t.mail.letter;
const NOT_BLANK = String.raw`.*\S.*`;

export function WriteFirst({ to = "", label }: { to?: string; label: string }) {
  const { overview } = useDesk();
  const [isOpen, setOpen] = useState(false);
  // The letter outlasts its dialog, which a stray Escape closes.
  const blank = { to, subject: "", text: "" };
  const [letter, setLetter] = useState(blank);
  // Until the server answers, the same letter goes again under the same key, and so leaves once.
  const unanswered = useRef<{ body: string; key: string } | undefined>(undefined);
  if (!overview.sends_mail) return null;

  async function send() {
    const body = JSON.stringify(letter);
    const key = unanswered.current?.body === body ? unanswered.current.key : newKey();
    unanswered.current = { body, key };
    const { id } = await api<Answer<"POST /v1/admin/conversations">>("POST", "/conversations", letter, key);
    unanswered.current = undefined;
    setLetter(blank);
    toast(words.done(letter.to));
    go("inbox", "all", id);
  }

  const bound = (name: keyof typeof letter) => ({
    name,
    value: letter[name],
    onInput: ({ currentTarget: { value } }: { currentTarget: { value: string } }) =>
      setLetter((current) => ({ ...current, [name]: value })),
  });

  return (
    <>
      <button type="button" class="button" aria-label={words.open} onClick={() => setOpen(true)}>
        <Icon name="mail" />
        {label}
      </button>
      {isOpen && (
        <Dialog
          title={words.open}
          verb={t.inbox.send}
          act={send}
          describe={explainWith({ bad_input: words.refused })}
          onClose={() => setOpen(false)}
        >
          <Field label={words.to} type="email" maxLength={254} autocomplete="off" {...bound("to")} />
          <Field
            label={words.subject}
            maxLength={150}
            pattern={NOT_BLANK}
            autocomplete="off"
            autofocus={to !== ""}
            {...bound("subject")}
          />
          <label class="field letter">
            <span>{words.text}</span>
            <textarea required rows={8} maxLength={8000} dir="auto" {...bound("text")} />
          </label>
          <small>{words.lead}</small>
        </Dialog>
      )}
    </>
  );
}
