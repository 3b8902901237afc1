// The server words each task and its choices, so a new kind needs nothing here.
import { useEffect, useState } from "preact/hooks";
import { api, Problem } from "../lib/api.ts";
import { usePages } from "../lib/data.ts";
import { useDesk } from "../lib/desk.ts";
import { money } from "../lib/format.ts";
import { href } from "../lib/route.ts";
import type { Task } from "../lib/types.ts";
import { Dialog } from "../parts/dialog.tsx";
import { Field, type Values } from "../parts/form.tsx";
import { Ago, Chip, Page, Tabs } from "../parts/layout.tsx";
import { Empty, List, Warning } from "../parts/states.tsx";
import { toast } from "../parts/toasts.tsx";
import { UnknownOutcomes } from "../parts/unknown-outcomes.tsx";
import { language, t, wordFor } from "../words/index.ts";

/** These answers must not look like a refund that was paid, or a parcel that left. */
const NOT_CARRIED_OUT = ["dropped", "refused", "not_done", "not_paid", "not_shipped", "too_late"];

export function Tasks({ path }: { path: string[] }) {
  const status = path[0] === "done" ? "done" : "open";
  const tasks = usePages<Task>(`/tasks?status=${status}&locale=${language}`);
  const { title, text } = t.tasks.empty[status];
  const { waiting } = useDesk().overview;
  const hasWorkAbove = status === "open" && waiting.intents > 0;
  return (
    <Page title={t.pages.tasks} lead={t.tasks.lead}>
      <UnknownOutcomes />
      <Tabs label={t.common.show} tabs={t.tasks.tabs} current={status} hrefOf={(tab) => href("tasks", tab)} />
      <List
        paged={tasks}
        class="stack"
        empty={
          <Empty icon="tasks" title={hasWorkAbove ? t.tasks.nothingElse : title}>
            {text}
          </Empty>
        }
      >
        {(task) => <TaskCard task={task} />}
      </List>
    </Page>
  );
}

function answerTo({ choices, done }: Task): string | undefined {
  return choices.find(({ id }) => id === done?.choice)?.label ?? done?.choice;
}

function TaskCard({ task }: { task: Task }) {
  const [asked, ask] = useState<string>();
  // The dialog closes if its choice is withdrawn while it is open, as when the order is cancelled.
  const choice = task.choices.find(({ id }) => id === asked);
  useEffect(() => {
    if (asked === undefined || choice) return;
    ask(undefined);
    toast(t.tasks.changed);
  }, [asked, choice]);
  const instruction = task.summary.slice(task.warning?.length).trim();

  const mayAcceptPart = task.goods.length > 0 && asked !== "refused";

  async function complete(values: Values) {
    const accepted = task.goods.map(({ sku }, index) => ({ sku, quantity: Number(values[index]) }));
    if (mayAcceptPart && accepted.every(({ quantity }) => quantity === 0))
      throw new Problem({ code: "refused", detail: t.tasks.noneAccepted });
    const path = `/tasks/${encodeURIComponent(task.id)}/complete`;
    const ended = await api<Task>("POST", path, {
      choice: asked,
      items: mayAcceptPart ? accepted : undefined,
      locale: language,
    });
    // A colleague may have got there first.
    if (ended.done) toast(`${answerTo(ended)} · ${t.common.by(ended.done.by)}`);
  }

  return (
    <article class="card request">
      <header>
        <div>
          <h2>{wordFor(t.tasks.kinds, task.kind)}</h2>
          <small>
            <Ago time={task.opened_at} />
            {task.conversation_id && (
              <>
                {" · "}
                <a href={href("inbox", "all", task.conversation_id)}>{t.common.seeConversation}</a>
              </>
            )}
          </small>
        </div>
        {task.amount && <strong class="amount">{money(task.amount, task.currency)}</strong>}
      </header>
      <Warning text={task.warning} />
      {instruction && <p class="said">{instruction}</p>}
      <footer>
        {task.order_id && <Chip>{t.tasks.order(task.order_id)}</Chip>}
        {task.customer_id && <CustomerLink id={task.customer_id} />}
        <div class="actions">
          {task.done ? (
            <>
              <Chip tone={NOT_CARRIED_OUT.includes(task.done.choice) ? "plain" : "good"}>{answerTo(task)}</Chip>
              <small>
                {t.common.by(task.done.by)} · <Ago time={task.done.at} />
              </small>
            </>
          ) : (
            task.choices.toReversed().map((it) => (
              <button
                key={it.id}
                type="button"
                class={it === task.choices[0] && !task.warning ? "button primary" : "button"}
                onClick={() => ask(it.id)}
              >
                {it.label}
              </button>
            ))
          )}
        </div>
      </footer>
      {choice && (
        <Dialog title={t.tasks.ask} verb={choice.label} act={complete} onClose={() => ask(undefined)}>
          <Warning text={task.warning} />
          {instruction && <blockquote class="said">{instruction}</blockquote>}
          {mayAcceptPart && <AcceptedGoods goods={task.goods} />}
          <p>{t.tasks.final}</p>
        </Dialog>
      )}
    </article>
  );
}

/** An erasure leaves the customer's tasks under a made-up id, which leads nowhere. */
function CustomerLink({ id }: { id: string }) {
  if (/^erased-[\da-f]{16}$/.test(id)) return <Chip tone="warn">{t.tasks.erased}</Chip>;
  return <a href={href("customers", id)}>{t.tasks.customer}</a>;
}

/** Each field is named by its position, since a return may list one SKU twice. */
function AcceptedGoods({ goods }: Pick<Task, "goods">) {
  return (
    <>
      {goods.map(({ name, quantity }, index) => (
        <Field
          key={index}
          label={t.tasks.accepted(name, quantity)}
          name={String(index)}
          type="number"
          min={0}
          max={quantity}
          defaultValue={quantity}
        />
      ))}
      <p class="muted">{t.tasks.acceptedHint}</p>
    </>
  );
}
