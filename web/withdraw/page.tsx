// The steps of a withdrawal: say what it is about, confirm it, and read when it was received.
import { useEffect, useState } from "preact/hooks";
import type { Customer, Received } from "./api.ts";
import { Confirmation, Done, type Draft } from "./confirmation.tsx";
import { GuestForm } from "./guest-form.tsx";
import { OrderPicker } from "./order-picker.tsx";
import { Link, Title, useWords } from "./parts.tsx";
import { SignIn } from "./sign-in.tsx";

interface PageProps {
  /** Who the link signed in. */
  customer: Customer | undefined;
  hasSignInFailed: boolean;
  canSignIn: boolean;
  /** The number that the link names. */
  order: string;
}

export function Page(props: PageProps) {
  const [draft, setDraft] = useState<Draft>();
  const [received, setReceived] = useState<Received>();

  // The second step is an entry in the history, so that a phone's Back leads to the first.
  useEffect(() => {
    if (received) return;
    const back = () => setDraft(undefined);
    addEventListener("popstate", back);
    return () => removeEventListener("popstate", back);
  }, [received]);
  function review(next: Draft) {
    history.pushState(null, "");
    setDraft(next);
  }
  async function confirm(confirmed: Draft) {
    setReceived(await confirmed.send());
    // The customer may have gone back while it was being sent.
    setDraft(confirmed);
  }

  if (draft && received) return <Done draft={draft} received={received} />;
  return (
    <>
      {/* It stays drawn, so that going back finds all that was typed. */}
      <div class="step" hidden={draft !== undefined}>
        <FirstStep {...props} isShown={!draft} onDraft={review} />
      </div>
      {draft && <Confirmation draft={draft} onConfirm={() => confirm(draft)} onBack={() => history.back()} />}
    </>
  );
}

type Way = "form" | "sign-in" | "orders";

/** The form asks where to send the acknowledgement, so it also serves a customer who has no address on record. */
function wayFor(customer: Customer | undefined): Way {
  return customer?.email && customer.orders.length > 0 ? "orders" : "form";
}

function FirstStep({
  order,
  isShown,
  onDraft,
  ...start
}: PageProps & { isShown: boolean; onDraft(draft: Draft): void }) {
  const words = useWords();
  const [customer, setCustomer] = useState(start.customer);
  const [way, setWay] = useState(wayFor(customer));

  function admit(signedIn: Customer) {
    setCustomer(signedIn);
    setWay(wayFor(signedIn));
  }

  return (
    <>
      {isShown && <Title key={way}>{words.open}</Title>}
      <p class="muted">{words.intro}</p>
      {way === "orders" && customer && (
        <>
          <OrderPicker customer={customer} named={order} onDraft={onDraft} />
          <Link onClick={() => setWay("form")}>{words.notListed}</Link>
        </>
      )}
      {way === "sign-in" && (
        <>
          <SignIn onSignedIn={admit} />
          <Link onClick={() => setWay("form")}>{words.withoutSignIn}</Link>
        </>
      )}
      {way === "form" && (
        <>
          {start.hasSignInFailed && !customer && <p class="note">{words.signInFailed}</p>}
          <GuestForm customer={customer} order={order} onDraft={onDraft} />
          {wayFor(customer) === "orders" && <Link onClick={() => setWay("orders")}>{words.back}</Link>}
          {start.canSignIn && !customer && (
            <p class="muted">
              {words.signInHint} <Link onClick={() => setWay("sign-in")}>{words.widget.signIn}</Link>
            </p>
          )}
        </>
      )}
    </>
  );
}
