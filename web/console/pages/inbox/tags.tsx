import { useState } from "preact/hooks";
import type { Answer } from "../../../api-types.ts";
import { api } from "../../lib/api.ts";
import { useLoad } from "../../lib/data.ts";
import { explainWith } from "../../lib/explain.ts";
import type { Conversation } from "../../lib/types.ts";
import { Icon } from "../../parts/icon.tsx";
import { t } from "../../words/index.ts";
import { contains } from "./options.tsx";
import { Picker } from "./picker.tsx";

type Tags = Answer<"GET /v1/admin/tags">;

const words = t.teamwork.tags;
const useTags = () => useLoad<Tags>("/tags", { live: false });

/** The tags in use that fit, and what was typed if it is none of them. An exact one comes first. */
function fitting({ items }: Tags, typed: string): { known: string[]; fresh: string[] } {
  const wanted = typed.trim().toLowerCase();
  const known = items.map(({ tag }) => tag).filter((tag) => contains(tag, wanted));
  known.sort((a, b) => Number(b === wanted) - Number(a === wanted));
  return { known, fresh: wanted === "" || known.includes(wanted) ? [] : [wanted] };
}

export function TagPicker({ conversation: { id, tags }, onClose }: { conversation: Conversation; onClose(): void }) {
  const option = (tag: string, label = tag) => ({
    label,
    pick: () => api("POST", `/conversations/${id}/tags`, { tag }),
  });
  return (
    <Picker
      title={words.add}
      find={words.find}
      loaded={useTags()}
      optionsOf={(all, typed) => {
        const { known, fresh } = fitting(all, typed);
        const offered = known.filter((tag) => !tags.includes(tag) || typed !== "");
        return [...offered.map((tag) => option(tag)), ...fresh.map((tag) => option(tag, words.create(tag)))];
      }}
      none={words.none}
      describe={explainWith(words.problems)}
      onClose={onClose}
    />
  );
}

export function TagButton({ tag, label, onRemove }: { tag: string; label: string; onRemove(): void }) {
  return (
    <button type="button" class="pill tagged" aria-label={label} title={label} onClick={onRemove}>
      <Icon name="tag" />
      <span class="clipped">{tag}</span>
      <Icon name="close" />
    </button>
  );
}

export function TagFilter({ onPick }: { onPick(tag: string): void }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button
        type="button"
        class="button quiet"
        aria-label={words.filter}
        title={words.filter}
        onClick={() => setOpen(true)}
      >
        <Icon name="tag" />
      </button>
      {isOpen && <FilterPicker onPick={onPick} onClose={() => setOpen(false)} />}
    </>
  );
}

function FilterPicker({ onPick, onClose }: { onPick(tag: string): void; onClose(): void }) {
  return (
    <Picker
      title={words.filter}
      find={words.find}
      loaded={useTags()}
      optionsOf={(all, typed) => {
        // Only the most used are listed, so one that is not may still exist.
        const { known, fresh } = fitting(all, typed);
        return [...known, ...fresh].map((tag) => ({ label: tag, pick: () => onPick(tag) }));
      }}
      none={words.noneToFilter}
      onClose={onClose}
    />
  );
}
