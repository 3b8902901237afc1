import { useAction } from "../../../lib/action.ts";
import { Field, submitted } from "../../../parts/form.tsx";
import { Card } from "../../../parts/layout.tsx";
import { Complaint, Warning } from "../../../parts/states.tsx";
import { t } from "../../../words/index.ts";
import { type Connection, connect, whyNotConnected } from "./site.ts";

const words = t.woocommerce;
const AS_TYPED = { autocomplete: "off", autocapitalize: "none", spellcheck: false, maxLength: 500 } as const;

export function ConnectForm({ connection }: { connection: Connection }) {
  const action = useAction(whyNotConnected);
  return (
    <Card title={words.title} lead={words.lead}>
      <Warning text={connection.status === "unreadable" ? words.unreadable : undefined} />
      <form class="stack connect-shop" onSubmit={submitted((values) => action.run(() => connect(connection, values)))}>
        <Field
          label={words.site}
          name="site"
          inputMode="url"
          placeholder="https://"
          defaultValue={connection.site ?? ""}
          {...AS_TYPED}
        />
        <KeyFields />
        <Complaint text={action.failure} />
        <button type="submit" class="button primary" aria-busy={action.busy}>
          {words.connect}
        </button>
      </form>
    </Card>
  );
}

export function KeyFields() {
  return (
    <>
      <p class="muted">{words.howTo}</p>
      <Field label={words.key} name="consumer_key" placeholder="ck_…" {...AS_TYPED} />
      {/* Browsers ignore "off" on a password, and would fill in the console's own. */}
      <Field
        label={words.secret}
        name="consumer_secret"
        type="password"
        placeholder="cs_…"
        {...AS_TYPED}
        autocomplete="new-password"
      />
    </>
  );
}
