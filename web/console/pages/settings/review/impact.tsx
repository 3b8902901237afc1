import { useEffect, useState } from "preact/hooks";
import type { Schemas } from "../../../../api-types.ts";
import { api, isProblem } from "../../../lib/api.ts";
import { date, dateTime, money } from "../../../lib/format.ts";
import { href } from "../../../lib/route.ts";
import { Card, Chip } from "../../../parts/layout.tsx";
import { Complaint, Warning, When } from "../../../parts/states.tsx";
import { t } from "../../../words/index.ts";
import { actionName } from "../../../words/names.ts";
import { ruleName } from "../../../words/rules.ts";
import { useDraft } from "../draft.ts";

type PolicyImpact = Schemas["PolicyImpact"];
type Change = PolicyImpact["changes"][number];

const FIGURES = ["per_order", "money_in_30_days", "replacements_in_30_days"] as const;
const words = t.settings.impact;

export function Impact() {
  const { overrides } = useDraft();
  const [{ data, error }, setAnswer] = useState<{ data?: PolicyImpact; error?: unknown }>({});
  function reload() {
    setAnswer({});
    api<PolicyImpact>("POST", "/settings/impact", { overrides }).then(
      (impact) => setAnswer({ data: impact }),
      (cause) => setAnswer({ error: cause }),
    );
  }
  useEffect(reload, []);

  if (isProblem(error, "bad_input")) return <Complaint text={words.mendFirst} />;
  return (
    <When loaded={{ data, error, reload }}>
      {(impact) => (
        <>
          <Exposure {...impact} />
          <Decisions {...impact} />
        </>
      )}
    </When>
  );
}

function Exposure({ exposure: { before, after }, currency }: PolicyImpact) {
  const shown = FIGURES.filter((it) => it !== "replacements_in_30_days" || Number(before[it]) + Number(after[it]) > 0);
  return (
    <Card title={words.exposure.title} lead={words.exposure.lead}>
      <table class="exposure">
        <thead>
          <tr>
            <td />
            <th>{words.before}</th>
            <th>{words.after}</th>
          </tr>
        </thead>
        <tbody>
          {shown.map((figure) => (
            <tr key={figure}>
              <th scope="row">{words.exposure[figure]}</th>
              <td>{money(before[figure], currency)}</td>
              <td>
                <strong>{money(after[figure], currency)}</strong>{" "}
                {Number(after[figure]) > Number(before[figure]) && <Chip tone="warn">{words.exposure.higher}</Chip>}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {after.through && <p class="muted">{words.exposure.through(actionName(after.through))}</p>}
    </Card>
  );
}

function Decisions({ since, is_cut_short: isCutShort, replayed, not_replayed: left, changes }: PolicyImpact) {
  return (
    <Card title={words.title} lead={words.lead(replayed, date(since))}>
      <Warning text={isCutShort ? words.cutShort(date(since)) : undefined} />
      {replayed > 0 && changes.length === 0 && <p class="notice good">{words.none}</p>}
      {changes.map((change) => (
        <Changed key={change.kind} {...change} />
      ))}
      <Warning text={left.records_changed > 0 ? words.recordsChanged(left.records_changed) : undefined} />
      <p class="muted">
        {left.by_staff > 0 && words.byStaff(left.by_staff)} {words.method}
      </p>
    </Card>
  );
}

function Changed({ kind, count, totals, requests }: Change) {
  const amountOf = ({ amount, currency }: Change["totals"][number]) =>
    money(amount, currency, { signDisplay: kind === "fee" ? "exceptZero" : "auto" });
  const sums = totals.filter(({ amount }) => Number(amount) !== 0).map(amountOf);
  return (
    <details class="changed" open={count <= 5}>
      <summary>
        <strong>{words.kinds[kind](count)}</strong>
        {sums.length > 0 && <span>{(kind === "fee" ? words.customersPay : words.goesBack)(sums.join(" + "))}</span>}
      </summary>
      <ul>
        {requests.map((request, index) => {
          const reason = kind === "fee" ? null : (request.after.reason ?? request.before.reason);
          const subject = [actionName(request.tool), request.order && t.tasks.order(request.order)];
          return (
            <li key={index} class="row">
              <div>
                <a href={href("inbox", "all", request.conversation)}>{subject.filter(Boolean).join(" · ")}</a>
                <p class="muted">{[dateTime(request.at), reason && ruleName(reason)].filter(Boolean).join(" · ")}</p>
              </div>
              {Number(request.amount) !== 0 && <strong class="end">{amountOf(request)}</strong>}
            </li>
          );
        })}
      </ul>
      {count > requests.length && <p class="muted">{words.onlyLatest(requests.length)}</p>}
    </details>
  );
}
