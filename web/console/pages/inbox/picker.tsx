import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import { useAction } from "../../lib/action.ts";
import type { Loaded } from "../../lib/data.ts";
import { Dialog } from "../../parts/dialog.tsx";
import { Complaint, When } from "../../parts/states.tsx";
import { t } from "../../words/index.ts";
import { type Option, useOptions } from "./options.tsx";

interface PickerProps<Data> {
  title: string;
  /** The label of the field. */
  find: string;
  loaded: Loaded<Data>;
  optionsOf(data: Data, typed: string): Option[];
  /** Shown when there is nothing to choose from, and nothing is typed. */
  none?: string;
  describe?(error: unknown): string;
  onClose(): void;
  children?: ComponentChildren;
}

/** A dialog in which to choose one thing. It closes once the choice has succeeded, and says why if it has not. */
export function Picker<Data>({ title, find, loaded, optionsOf, none, describe, onClose, children }: PickerProps<Data>) {
  const [typed, setTyped] = useState("");
  const input = useRef<HTMLInputElement>(null);
  const action = useAction(describe);
  const options = loaded.data === undefined ? [] : optionsOf(loaded.data, typed);
  const { list, field, onKeyDown } = useOptions(title, options, (option) =>
    action.run(async () => {
      await option.pick();
      input.current?.closest("dialog")?.close();
    }),
  );

  return (
    <Dialog title={title} verb={t.common.close} onClose={onClose}>
      <input
        ref={input}
        class="picking"
        role="combobox"
        aria-label={find}
        aria-expanded={options.length > 0}
        placeholder={find}
        autocomplete="off"
        maxLength={200}
        {...field}
        onInput={({ currentTarget }) => setTyped(currentTarget.value)}
        // With nothing to choose, Enter would close the dialog as if it had done something.
        onKeyDown={(event) => !onKeyDown(event) && event.key === "Enter" && event.preventDefault()}
      />
      {children}
      <When loaded={loaded}>{() => list || <p class="muted">{(typed === "" && none) || t.common.noMatch}</p>}</When>
      <Complaint text={action.failure} />
    </Dialog>
  );
}
