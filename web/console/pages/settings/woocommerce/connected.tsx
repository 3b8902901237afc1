import { useEffect, useRef, useState } from "preact/hooks";
import type { Answer } from "../../../../api-types.ts";
import { useAction } from "../../../lib/action.ts";
import { api } from "../../../lib/api.ts";
import type { Loaded } from "../../../lib/data.ts";
import { number, relative } from "../../../lib/format.ts";
import { Dialog } from "../../../parts/dialog.tsx";
import type { Values } from "../../../parts/form.tsx";
import { Card, Chip } from "../../../parts/layout.tsx";
import { Complaint, Warning, When } from "../../../parts/states.tsx";
import { toast } from "../../../parts/toasts.tsx";
import { t, wordFor } from "../../../words/index.ts";
import { useDraft } from "../draft.ts";
import { KeyFields } from "./keys.tsx";
import { type Check, type Connection, connect, sentenceFor, whyNotConnected } from "./site.ts";

const words = t.woocommerce;

export function Connected({ connection, check }: { connection: Connection; check: Loaded<Check> }) {
  const [asked, ask] = useState<"replace" | "disconnect">();
  const action = useAction(whyNotConnected);
  const lacksWebhooks = check.data?.findings.some(({ code }) => code.startsWith("webhooks_"));
  const isSound = !check.data?.obstacle && connection.failure === null;

  // Saving the statuses mends one of the findings.
  const { version } = useDraft().saved;
  const checkedAt = useRef(version);
  useEffect(() => {
    if (checkedAt.current !== version) check.reload();
    checkedAt.current = version;
  }, [version]);

  async function replace(values: Values) {
    await connect(connection, values);
    check.reload();
    toast(words.replaced);
  }

  async function disconnect() {
    const answer = await api<Answer<"DELETE /v1/admin/woocommerce">>("DELETE", "/woocommerce");
    toast(answer.webhooks_removed ? words.disconnected : words.webhooksLeft);
  }

  const button = (text: string, onClick: () => void, isBusy = false) => (
    <button type="button" class="button" aria-busy={isBusy} onClick={onClick}>
      {text}
    </button>
  );
  const chip = <Chip tone={isSound ? "good" : "bad"}>{isSound ? words.connected : words.needsAttention}</Chip>;
  return (
    <Card title={words.shop} lead={connection.site ?? undefined} tools={chip}>
      <Sync connection={connection} />
      <When loaded={check}>{(found) => <Findings check={found} />}</When>
      <Complaint text={action.failure} />
      <div class="row wrapped">
        {lacksWebhooks &&
          button(words.mend, () => action.run(() => connect(connection).then(check.reload)), action.busy)}
        {button(words.checkAgain, check.reload)}
        {button(words.replace, () => ask("replace"))}
        {button(words.disconnect, () => ask("disconnect"))}
      </div>
      {asked === "replace" && (
        <Dialog
          title={words.replace}
          verb={t.common.save}
          act={replace}
          describe={whyNotConnected}
          onClose={() => ask(undefined)}
        >
          <KeyFields />
        </Dialog>
      )}
      {asked === "disconnect" && (
        <Dialog
          title={words.askDisconnect}
          verb={words.disconnect}
          danger
          act={disconnect}
          onClose={() => ask(undefined)}
        >
          <p>{words.disconnecting}</p>
        </Dialog>
      )}
    </Card>
  );
}

function Sync({ connection: { progress, failure, synced_as_of: asOf } }: { connection: Connection }) {
  const { sync } = words;
  const neverEnded = progress || failure ? sync.underWay : sync.waiting;
  const total = progress?.total ? number(progress.total) : undefined;
  return (
    <div class="stack">
      <p role="status">{asOf ? sync.asOf(relative(asOf)) : neverEnded}</p>
      {progress && (
        <label>
          {sync.count(wordFor(sync.kinds, progress.kind), number(progress.read), total)}
          <progress {...(progress.total && { value: progress.read, max: progress.total })} />
        </label>
      )}
      <Complaint text={failure ? sync.failed(failure) : undefined} />
    </div>
  );
}

function Findings({ check: { obstacle, findings } }: { check: Check }) {
  return (
    <>
      <Complaint text={obstacle ? sentenceFor(obstacle) : undefined} />
      {findings.map((finding) =>
        // There is nothing to mend in that one.
        finding.code === "no_refunds" ? (
          <p key={finding.code} class="muted">
            {sentenceFor(finding)}
          </p>
        ) : (
          <Warning key={finding.code} text={sentenceFor(finding)} />
        ),
      )}
    </>
  );
}
