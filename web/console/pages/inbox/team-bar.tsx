// What the team has decided about a conversation: who has it, how urgent it is, until when it waits, and its tags.
import { useState } from "preact/hooks";
import { useAction } from "../../lib/action.ts";
import { api, withQuery } from "../../lib/api.ts";
import type { Conversation } from "../../lib/types.ts";
import { isSnoozed } from "../../parts/conversation-link.tsx";
import { Icon } from "../../parts/icon.tsx";
import { Complaint } from "../../parts/states.tsx";
import { t } from "../../words/index.ts";
import { AssigneePicker, useClaim } from "./assignment.tsx";
import { useShortcuts } from "./shortcuts.tsx";
import { SnoozeDialog } from "./snooze.tsx";
import { TagButton, TagPicker } from "./tags.tsx";

const DIALOGS = { assignee: AssigneePicker, snooze: SnoozeDialog, tag: TagPicker };

export function TeamBar({ conversation }: { conversation: Conversation }) {
  const { id, status, assignee, tags, is_urgent: isUrgent } = conversation;
  const { assignment, snooze, tags: tagWords, urgent } = t.teamwork;
  const [dialog, show] = useState<keyof typeof DIALOGS>();
  const action = useAction();
  const claim = useClaim(id);
  const change = (method: string, part: string, body?: object) =>
    action.run(() => api(method, `/conversations/${id}/${part}`, body));

  const isAsleep = isSnoozed(conversation);
  const moves = {
    assign: () => show("assignee"),
    assignToMe: () => action.run(claim.assignToMe),
    urgent: () => change("PUT", "urgency", { is_urgent: !isUrgent }),
    snooze: () => (isAsleep ? change("PUT", "snooze", { until: null }) : show("snooze")),
  };
  const isOpen = status === "open";
  useShortcuts({ ...(isOpen && moves), tag: () => show("tag") });

  const Shown = dialog && DIALOGS[dialog];
  return (
    <div class="team-bar">
      <Complaint text={action.failure} />
      {isOpen && (
        <>
          <button
            type="button"
            class="pill"
            aria-label={assignee ? assignment.assigned(assignee.name) : undefined}
            title={assignment.title}
            onClick={moves.assign}
          >
            <Icon name="person" />
            <span class="clipped">{assignee?.name ?? assignment.unassigned}</span>
          </button>
          {!assignee && (
            <button type="button" class="pill" onClick={moves.assignToMe}>
              {assignment.toMe}
            </button>
          )}
          <button type="button" class="pill urgent" aria-pressed={isUrgent} onClick={moves.urgent}>
            <Icon name="flag" />
            <span class="word">{urgent}</span>
          </button>
          <button type="button" class="pill" onClick={moves.snooze}>
            <Icon name="clock" />
            <span class="word">{isAsleep ? snooze.wake : snooze.verb}</span>
          </button>
        </>
      )}
      {tags.map((tag) => (
        <TagButton
          key={tag}
          tag={tag}
          label={tagWords.remove(tag)}
          onRemove={() => change("DELETE", withQuery("tags", { tag }))}
        />
      ))}
      <button type="button" class="pill" aria-label={tagWords.add} onClick={() => show("tag")}>
        <Icon name="tag" />
        <span class="word">{tagWords.short}</span>
      </button>
      {Shown && <Shown conversation={conversation} onClose={() => show(undefined)} />}
      {claim.question}
    </div>
  );
}
