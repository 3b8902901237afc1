// What stands in for content that is coming, absent or out of reach.
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { explain, isProblem } from "../lib/api.ts";
import type { Loaded, Paged } from "../lib/data.ts";
import { t } from "../words/index.ts";
import { Icon, type IconName } from "./icon.tsx";

export function Loading() {
  return (
    <div class="loading" role="status" aria-label={t.common.loading}>
      <span />
      <span />
      <span />
    </div>
  );
}

export function Empty({ icon, title, children }: { icon: IconName; title: string; children?: ComponentChildren }) {
  return (
    <div class="empty">
      <Icon name={icon} />
      <strong>{title}</strong>
      {children && <p>{children}</p>}
    </div>
  );
}

export function Failure({ error, retry }: { error: unknown; retry(): void }) {
  return (
    <div class="empty failed" role="alert">
      <Icon name="alert" />
      <strong>{explain(error)}</strong>
      {!isProblem(error, "not_found") && (
        <button type="button" class="button" onClick={retry}>
          {t.common.retry}
        </button>
      )}
    </div>
  );
}

export function Warning({ text }: { text: string | null | undefined }) {
  return text ? (
    <p class="notice warn">
      <Icon name="alert" />
      {text}
    </p>
  ) : null;
}

/** Why a form or a button did not do its job. */
export function Complaint({ text }: { text: string | undefined }) {
  return text ? (
    <p class="notice bad" role="alert">
      <Icon name="alert" />
      {text}
    </p>
  ) : null;
}

export function When<Data>({ loaded, children }: { loaded: Loaded<Data>; children(data: Data): ComponentChildren }) {
  if (loaded.data !== undefined) return <>{children(loaded.data)}</>;
  return loaded.error ? <Failure error={loaded.error} retry={loaded.reload} /> : <Loading />;
}

interface ListProps<Item> {
  paged: Paged<Item>;
  class: string;
  empty: ComponentChildren;
  children(item: Item): ComponentChildren;
}

export function List<Item extends { id: string }>({ paged, empty, children, class: style }: ListProps<Item>) {
  return (
    <When loaded={paged}>
      {({ items }) =>
        items.length === 0 ? (
          empty
        ) : (
          <>
            <ul class={style}>
              {items.map((item) => (
                <li key={item.id}>{children(item)}</li>
              ))}
            </ul>
            <More paged={paged} />
          </>
        )
      }
    </When>
  );
}

/** The button that adds a list's next page, if it has one. */
export function More({ paged }: { paged: Paged<unknown> }) {
  const [isBusy, setBusy] = useState(false);
  async function extend() {
    if (isBusy) return;
    setBusy(true);
    await paged.more();
    setBusy(false);
  }
  return paged.data?.next ? (
    <button type="button" class="button more" aria-busy={isBusy} onClick={extend}>
      {t.common.more}
    </button>
  ) : null;
}
