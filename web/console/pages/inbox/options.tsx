// A list to choose from with the arrows and Enter, while the caret stays in the field that narrows it.
import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useState } from "preact/hooks";

export interface Option {
  label: string;
  detail?: ComponentChildren;
  pick(): unknown;
}

function folded(text: string): string {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

/** Whatever the case and the accents. */
export function contains(text: string, typed: string): boolean {
  return folded(text).includes(folded(typed.trim()));
}

/** `field` goes on the field, and its key presses to `onKeyDown`, which returns whether it used one. */
export function useOptions(label: string, options: Option[], onPick: (option: Option) => void) {
  const id = useId();
  const labels = options.map((it) => it.label).join("\n");
  // A list that has changed starts again from its top.
  const [moved, setMoved] = useState({ labels, to: 0 });
  const active = moved.labels === labels ? moved.to : 0;
  const activeId = options.length > 0 ? `${id}-${active}` : undefined;
  useLayoutEffect(() => {
    if (activeId) document.getElementById(activeId)?.scrollIntoView({ block: "nearest" });
  }, [activeId]);

  function onKeyDown(event: KeyboardEvent): boolean {
    const option = options[active];
    if (!option || event.isComposing) return false;
    const step = event.key === "ArrowDown" ? 1 : event.key === "ArrowUp" ? -1 : 0;
    if (step !== 0) setMoved({ labels, to: (active + step + options.length) % options.length });
    else if (event.key === "Enter") onPick(option);
    else return false;
    event.preventDefault();
    return true;
  }

  const list = options.length > 0 && (
    <div class="options" role="listbox" id={id} aria-label={label}>
      {options.map((option, index) => (
        <button
          key={index}
          id={`${id}-${index}`}
          type="button"
          role="option"
          tabIndex={-1}
          aria-selected={index === active}
          // The field keeps the caret.
          onMouseDown={(event) => event.preventDefault()}
          onClick={() => onPick(option)}
        >
          <strong>{option.label}</strong>
          {option.detail}
        </button>
      ))}
    </div>
  );
  const field = { "aria-controls": activeId && id, "aria-activedescendant": activeId };
  return { list, field, onKeyDown };
}
