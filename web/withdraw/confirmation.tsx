// The second step, which only confirms, and what the customer reads once they have.
import type { Received } from "./api.ts";
import { Form, Link, Title, useWords } from "./parts.tsx";

/** A notice that has not been given yet. */
export interface Draft {
  name: string | null;
  email: string | null;
  order_number: string;
  /** In words. Empty is the whole order. */
  items: string;
  /** For a customer who is signed in: what will be done, or why nothing can be at once. */
  recap?: string;
  refusal?: string;
  send(): Promise<Received>;
}

interface ConfirmationProps {
  draft: Draft;
  onConfirm(): Promise<void>;
  onBack(): void;
}

export function Confirmation({ draft, onConfirm, onBack }: ConfirmationProps) {
  const words = useWords();
  return (
    <div class="step confirmation">
      <Title>{words.check}</Title>
      <Form verb={words.confirm} act={onConfirm}>
        <Declaration draft={draft} />
        {draft.recap && <p class="note">{draft.recap}</p>}
        {draft.refusal !== undefined && <p class="note">{`${draft.refusal} ${words.stillTaken}`}</p>}
      </Form>
      <Link onClick={onBack}>{words.back}</Link>
    </div>
  );
}

export function Done({ draft, received }: { draft: Draft; received: Received }) {
  const words = useWords();
  const { given_at: givenAt, given_at_text: when, mailed_to: address, receipt } = received;
  return (
    <div class="step">
      <Title>{words.received}</Title>
      <dl class="note">
        <dt>{words.receivedAt}</dt>
        <dd>
          <time dateTime={givenAt}>{when}</time>
        </dd>
      </dl>
      <p>{address ? words.mailed.replace("{email}", () => address) : words.notMailed}</p>
      {receipt && <p>{receipt}</p>}
      {received.with_staff && <p>{words.withStaff}</p>}
      <Declaration draft={draft} />
      <Link onClick={() => print()}>{words.print}</Link>
    </div>
  );
}

function Declaration({ draft }: { draft: Draft }) {
  const words = useWords();
  const facts = [
    [words.name, draft.name],
    [words.order, draft.order_number],
    [words.items, draft.items || words.wholeOrder],
    [words.email, draft.email],
  ];
  return (
    <div class="declaration">
      <p>{words.statement}</p>
      <dl>
        {facts
          .filter(([, value]) => value)
          .map(([label, value]) => (
            <div key={label}>
              <dt>{label}</dt>
              <dd>{value}</dd>
            </div>
          ))}
      </dl>
    </div>
  );
}
