import { useRef } from "preact/hooks";
import type { Props } from "./common.ts";
import { Composer } from "./composer.tsx";
import { SignIn } from "./forms.tsx";
import { Icon } from "./icon.tsx";
import { Meanwhile, WaitingNote } from "./waiting.tsx";

export function Footer({ chat, t }: Props) {
  const { view, trouble, signIn, outgoing, wantsPerson } = chat.state;
  const input = useRef<HTMLTextAreaElement>(null);
  // The button that was pressed is about to go, and the focus must not go with it.
  const keepFocus = () => input.current?.focus();

  function endSignIn(): void {
    chat.showSignIn(undefined);
    requestAnimationFrame(keepFocus);
  }

  return (
    <footer>
      <div role="status">
        {trouble && <p class="note trouble">{t.problems[trouble]}</p>}
        {view && !trouble && <WaitingNote view={view} t={t} />}
      </div>
      {signIn && <SignIn chat={chat} t={t} onEnd={endSignIn} />}
      <div hidden={signIn !== undefined}>
        {view && <Meanwhile chat={chat} t={t} view={view} onResume={keepFocus} />}
        <Composer key={chat.session.signOuts} chat={chat} t={t} input={input} />
        <div class="links">
          {view?.state !== "with_human" && (
            <button
              type="button"
              disabled={wantsPerson || outgoing?.choice?.kind === "person"}
              onClick={() => {
                keepFocus();
                void chat.courier.askForPerson(t.person);
              }}
            >
              <Icon name="person" />
              {t.person}
            </button>
          )}
          <Account chat={chat} t={t} onSignOut={() => requestAnimationFrame(keepFocus)} />
        </div>
      </div>
    </footer>
  );
}

/** Whom the shop's page has signed in, only that page can sign out. */
function Account({ chat, t, onSignOut }: Props & { onSignOut(): void }) {
  const { settings, view } = chat.state;
  const { hasIdentity, saved } = chat.session;
  const isSignedIn = Boolean(view?.customer_id ?? saved.session);
  const icon = <Icon name="lock" />;

  if (hasIdentity)
    return isSignedIn ? (
      <span>
        {icon}
        {t.signedIn}
      </span>
    ) : null;
  if (isSignedIn) {
    return (
      <button
        type="button"
        onClick={() => {
          onSignOut();
          chat.signOut();
        }}
      >
        {icon}
        {t.signOut}
      </button>
    );
  }
  if (!settings?.sign_in_by_email) return null;
  return (
    <button type="button" onClick={() => chat.showSignIn("email")}>
      {icon}
      {t.signIn}
    </button>
  );
}
