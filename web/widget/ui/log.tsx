import { useEffect, useRef } from "preact/hooks";
import type { Said } from "../api.ts";
import { hasArrived, isBusy, isWithStaff } from "../state.ts";
import { Attachments } from "./attachments.tsx";
import type { Props } from "./common.ts";
import { Link } from "./link.tsx";
import { Entry, withBold } from "./message.tsx";
import { Rating } from "./rating.tsx";
import { startersOf, Welcome } from "./welcome.tsx";

const NEAR_END_PX = 80;

export function Log({ chat, t, isShown }: Props & { isShown: boolean }) {
  const { settings, view, outgoing, progress, trouble, signIn, wantsPerson } = chat.state;
  const messages = view?.messages ?? [];
  const scroller = useRef<HTMLDivElement>(null);
  const isAtEnd = useRef(true);
  const lastTop = useRef(0);

  // It keeps to the end as things are added or the footer grows, unless the customer has scrolled up to read.
  useEffect(() => {
    const element = scroller.current;
    if (!element || !isShown) return;
    const observer = new ResizeObserver(() => {
      const hasBegun = chat.store.lastId > 0 || chat.state.outgoing;
      if (hasBegun && isAtEnd.current) element.scrollTo(0, element.scrollHeight);
    });
    for (const watched of [element, ...element.children]) observer.observe(watched);
    return () => observer.disconnect();
  }, [isShown]);
  if (outgoing || !view) isAtEnd.current = true;

  const since = outgoing ? messages.filter(({ id }) => id > outgoing.after) : [];
  const isAwaited = outgoing && since.every(({ by }) => by === "user") && view?.state !== "with_human" && !trouble;
  const isFree = !isBusy(chat.state) && view?.state !== "with_human";
  const offer = isFree ? messages.at(-1)?.extra : undefined;
  const buttons = offer?.buttons?.filter((_, index) => !offer.rows?.some(({ button }) => button === index)) ?? [];
  // The hand-off's receipt offers nothing, which would leave a customer who comes back to the menu with no menu.
  const isBackFromStaff = isFree && view?.open_ticket && !view.proposal && messages.at(-1)?.kind === "receipt";
  const choices: Said[] = isBackFromStaff ? startersOf(chat.state, t) : buttons;
  const mayHaveEnded = isFree && view && messages.length > 0 && !view.proposal && !isWithStaff(view);
  const resume = offer?.after_sign_in;
  const labels: Record<string, string | undefined> = t.tools;

  const isSignedIn = Boolean(view?.customer_id);
  useEffect(() => {
    if (!resume || !isSignedIn || !isShown) return;
    // Guided mode answers every choice, so a question that was meant for the model is sent again as words.
    void chat.courier.send(messages.at(-1)?.by === "guide" ? resume : { label: resume.label, text: resume.text });
  }, [resume, isSignedIn, isShown]);

  // A button that is pressed is about to go, and the focus must not go with it.
  const keepFocus = () => scroller.current?.focus();

  function press(button: Said): void {
    keepFocus();
    void chat.courier.send(button);
  }

  return (
    <div
      class="log"
      role="log"
      aria-label={t.conversation}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: what scrolls must be within reach of the keyboard
      tabIndex={0}
      ref={scroller}
      onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
        if (scrollHeight - scrollTop - clientHeight < NEAR_END_PX) isAtEnd.current = true;
        else if (scrollTop < lastTop.current) isAtEnd.current = false;
        lastTop.current = scrollTop;
      }}
    >
      <div class="entries">
        {settings?.privacy_url && (
          <Link href={settings.privacy_url} class="privacy">
            {t.privacy}
          </Link>
        )}
        {messages.length === 0 && !outgoing && <Welcome chat={chat} t={t} onPress={press} />}
        {messages.map((message, index) => (
          <Entry
            key={message.id}
            chat={chat}
            t={t}
            message={message}
            previous={messages[index - 1]}
            onPress={offer && offer === message.extra ? press : undefined}
          />
        ))}
        {outgoing && !hasArrived(chat.state) && (
          <div class="entry user sending" inert>
            <Attachments chat={chat} t={t} files={outgoing.files} />
            {outgoing.text && <p class="bubble">{outgoing.text}</p>}
          </div>
        )}
        {wantsPerson && (
          <div class="entry user sending" inert>
            <p class="bubble">{t.person}</p>
          </div>
        )}
        {/* A screen reader gets the whole reply once, and not each piece of it. */}
        {isAwaited && progress?.text && (
          <div class="entry model" aria-hidden="true">
            <p class="author">{t.authors.model}</p>
            <p class="bubble">{withBold(progress.text)}</p>
          </div>
        )}
        {isAwaited && !progress?.text && (
          <p class="working">
            <span class="dots">
              <i />
              <i />
              <i />
            </span>
            {labels[progress?.tool ?? ""] ?? t.working}
          </p>
        )}
        {choices.length > 0 && (
          <div class="choices">
            {choices.map((button, index) => (
              <button type="button" key={index} onClick={() => press(button)}>
                {button.label}
              </button>
            ))}
          </div>
        )}
        {resume && !isSignedIn && !signIn && (
          <div class="choices">
            {settings?.sign_in_by_email ? (
              <button type="button" onClick={() => chat.showSignIn("email")}>
                {t.signIn}
              </button>
            ) : (
              <p class="author">{t.signInOnSite}</p>
            )}
          </div>
        )}
        {isShown && mayHaveEnded && (
          <Rating key={`${chat.session.saved.id} ${chat.store.lastId}`} chat={chat} t={t} onLeave={keepFocus} />
        )}
      </div>
    </div>
  );
}
