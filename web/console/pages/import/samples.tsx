// The first records that a file would add and change, field by field.
import { useState } from "preact/hooks";
import type { Schemas } from "../../../api-types.ts";
import { dateTime, money, number } from "../../lib/format.ts";
import { type ImportReport, RECORDS } from "../../lib/types.ts";
import { t, wordFor } from "../../words/index.ts";

type Sample = Schemas["ImportSample"];
type Change = Sample["fields"][number];
type Field = Change["field"];

const words = t.import.samples;

const SHOWN_AT_FIRST = 3;
const AMOUNTS: Field[] = ["price", "balance", "total", "shipping", "paid", "refunded", "line_total"];
const TIMES: Field[] = ["placed_at", "shipped_at", "delivered_at", "at"];

export function Samples({ report }: { report: ImportReport }) {
  return (
    <>
      {RECORDS.flatMap((kind) =>
        (["updated", "added"] as const).map((outcome) => (
          <Group
            key={`${kind} ${outcome}`}
            title={words[outcome](t.import.kinds[kind])}
            samples={report.samples?.[kind][outcome] ?? []}
            total={report[kind][outcome]}
            isNew={outcome === "added"}
          />
        )),
      )}
    </>
  );
}

function Group({ title, samples, total, isNew }: { title: string; samples: Sample[]; total: number; isNew: boolean }) {
  const [isUnfolded, setUnfolded] = useState(false);
  if (samples.length === 0) return null;
  const shown = isUnfolded ? samples : samples.slice(0, SHOWN_AT_FIRST);
  return (
    <section class="import-samples" aria-label={title}>
      <h3>
        {title} <span class="chip">{number(total)}</span>
      </h3>
      <ul>
        {shown.map((sample, index) => (
          <SampleRow key={index} sample={sample} isNew={isNew} />
        ))}
      </ul>
      {shown.length < samples.length ? (
        <button type="button" class="button quiet" onClick={() => setUnfolded(true)}>
          {words.showAll(samples.length - shown.length)}
        </button>
      ) : (
        total > shown.length && <p class="muted">{words.others(number(total - shown.length))}</p>
      )}
    </section>
  );
}

function SampleRow({ sample: { id, name, currency, fields, more }, isNew }: { sample: Sample; isNew: boolean }) {
  const oldCurrency = fields.find(({ field }) => field === "currency")?.before;
  // Nothing says which currency an order leaves when that is the shop's, so its old amounts then go without one.
  const currencyBefore = oldCurrency === undefined ? currency : oldCurrency;
  return (
    <li data-new={isNew ? "" : undefined}>
      <p>
        <strong>{name ?? id}</strong> {name && name !== id && <small>{id}</small>}
      </p>
      <dl>
        {fields
          .filter((change) => !isNew || !goesWithoutSaying(change))
          .map((change, index) => (
            <div key={index}>
              <dt>{labelOf(change)}</dt>
              <dd>
                {!isNew && (
                  <>
                    <del>{written(change.field, change.before, currencyBefore)}</del>
                    <span aria-hidden="true"> → </span>
                    <span class="unseen"> {words.becomes} </span>
                  </>
                )}
                <ins>{written(change.field, change.after, currency)}</ins>
              </dd>
            </div>
          ))}
      </dl>
      {more > 0 && <small>{words.otherFields(number(more))}</small>}
      {fields.length === 0 && <small>{words.hidden}</small>}
    </li>
  );
}

function goesWithoutSaying({ field, after }: Change): boolean {
  const isUsual = (field === "available" && after === "true") || (field === "refunded" && Number(after) === 0);
  return isUsual || field === "name" || field === "listing" || field === "line_total";
}

function labelOf({ field, of }: Change): string {
  if (of && (field === "line" || field === "option")) return of;
  return [t.import.fields[field], of].filter(Boolean).join(" · ");
}

function written(field: Field, value: string | null, currency: string | null): string {
  if (value === null) return field === "stock" ? words.notCounted : words.nothing;
  if (AMOUNTS.includes(field)) return currency ? money(value, currency) : value;
  if (TIMES.includes(field)) return dateTime(value);
  if (field === "line" && currency) return value.replace(/[\d.]+$/, (price) => money(price, currency));
  if (field === "status") return wordFor(t.orderStatuses, value);
  return field === "available" || field === "unreturnable" ? wordFor(words.values, value) : value;
}
