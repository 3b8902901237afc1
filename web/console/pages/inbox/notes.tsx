// The team's notes, as the thread shows them.
import { useEffect, useState } from "preact/hooks";
import type { Schemas } from "../../../api-types.ts";
import { api } from "../../lib/api.ts";
import { useLoad } from "../../lib/data.ts";
import { useDesk } from "../../lib/desk.ts";
import { dateTime } from "../../lib/format.ts";
import { changed } from "../../lib/live.ts";
import { Dialog } from "../../parts/dialog.tsx";
import { Icon } from "../../parts/icon.tsx";
import { t } from "../../words/index.ts";

type Note = Schemas["Note"];

const words = t.teamwork.notes;

/** Each with its time, to be placed among the messages. Those that mention the reader are marked as read. */
export function useNotes(conversation: string) {
  const path = `/conversations/${conversation}/notes`;
  const notes = useLoad<{ items: Note[] }>(path).data?.items ?? [];
  const until = notes.findLast((it) => it.is_unread)?.at;

  useEffect(() => {
    if (until === undefined) return;
    // A window that is open behind another has not been read. If this fails, the mention only stays unread.
    const markRead = () => document.hasFocus() && api("POST", `${path}/read`, { until }).then(changed, () => {});
    markRead();
    addEventListener("focus", markRead);
    return () => removeEventListener("focus", markRead);
  }, [path, until]);

  return notes.map((note) => ({
    at: note.at,
    note: <NoteCard key={note.id} note={note} path={`${path}/${note.id}`} />,
  }));
}

function NoteCard({ note, path }: { note: Note; path: string }) {
  const { session, isAdmin } = useDesk();
  const [asking, ask] = useState(false);
  const { verb, ask: question } = words.remove;
  return (
    <div class="staff-note">
      <div class="row">
        <Icon name="lock" />
        <small>
          <b>{words.label}</b> · {note.author} · <time dateTime={note.at}>{dateTime(note.at)}</time>
        </small>
        {(isAdmin || note.author_id === session.id) && (
          <button type="button" class="button quiet end" aria-label={verb} title={verb} onClick={() => ask(true)}>
            <Icon name="trash" />
          </button>
        )}
      </div>
      <p class="said" dir="auto">
        {withMentionsMarked(note)}
      </p>
      {asking && (
        <Dialog title={question} verb={verb} danger act={() => api("DELETE", path)} onClose={() => ask(false)}>
          <blockquote class="said">{note.text}</blockquote>
        </Dialog>
      )}
    </div>
  );
}

function withMentionsMarked({ text, mentions }: Note) {
  const names = mentions.map(({ name }) => name).sort((a, b) => b.length - a.length);
  const isNamed = (part: string, name: string) =>
    part.slice(0, name.length).localeCompare(name, undefined, { sensitivity: "base" }) === 0;
  const [start, ...rest] = text.split(/(?<![\p{L}\p{N}])@/u);
  const marked = rest.flatMap((part, index) => {
    const length = names.find((name) => isNamed(part, name))?.length;
    return length ? [<b key={index}>@{part.slice(0, length)}</b>, part.slice(length)] : [`@${part}`];
  });
  return [start, ...marked];
}
