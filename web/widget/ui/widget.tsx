import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { BackButton } from "../back-button.ts";
import type { Chat } from "../chat.ts";
import { fill } from "../language.ts";
import { useFileDrop } from "./file-drop.ts";
import { Footer } from "./footer.tsx";
import { Header } from "./header.tsx";
import { Icon } from "./icon.tsx";
import { Log } from "./log.tsx";
import { Others } from "./others.tsx";
import { WithdrawalLink } from "./withdrawal.tsx";

/** More of them would crowd out the conversation. The list has them all. */
const MAX_PINNED = 2;

export function Widget({ chat }: { chat: Chat }) {
  const [, setState] = useState(chat.state);
  useLayoutEffect(() => chat.store.listen(() => setState(chat.state)), []);
  const { settings, phrases: t, view, seen, isOpen, others } = chat.state;
  const [backButton] = useState(() => new BackButton(() => chat.setOpen(false)));
  const [wantsList, setWantsList] = useState(false);
  const drop = useFileDrop(chat);
  const launcher = useRef<HTMLButtonElement>(null);
  const panel = useRef<HTMLDialogElement>(null);
  const isShown = isOpen && settings !== undefined;
  const isListing = wantsList && others.length > 0;

  useLayoutEffect(() => {
    if (!isShown) return;
    const dialog = panel.current;
    // On a phone it covers the page, which must then be out of reach. Nor should the keyboard spring up unasked.
    if (matchMedia("(max-width: 520px)").matches) {
      dialog?.showModal();
      backButton.arm();
    } else {
      dialog?.show();
      dialog?.querySelector("textarea")?.focus();
    }
    return () => {
      backButton.disarm();
      setWantsList(false);
      dialog?.close();
      launcher.current?.focus();
    };
  }, [isShown]);
  useEffect(() => {
    if (isShown && !isListing) chat.markSeen();
  });

  function close(): void {
    backButton.disarm();
    backButton.dropEntry();
    chat.setOpen(false);
  }

  function showList(wanted: boolean): void {
    setWantsList(wanted);
    // The button that was pressed may be about to go, and the focus must not go with it.
    if (!wanted) requestAnimationFrame(() => panel.current?.querySelector<HTMLElement>(".log")?.focus());
  }

  if (!settings || !t) return null;
  const unreadHere = view?.messages.filter(({ id, by }) => id > seen && by !== "user").length ?? 0;
  const unread = isOpen ? 0 : unreadHere + others.filter(({ isUnread }) => isUnread).length;
  const openLabel = unread > 0 ? fill(t.openUnread, "count", unread) : t.open;
  const title = settings.name ?? t.title;
  const pinned = others.filter((it) => it.isUnread || it.with_staff).slice(0, MAX_PINNED);

  return (
    <div class="widget" lang={t.locale}>
      <button
        type="button"
        class="launcher"
        ref={launcher}
        aria-label={isOpen ? t.close : openLabel}
        aria-expanded={isOpen}
        onClick={() => (isOpen ? close() : chat.setOpen(true))}
      >
        <Icon name={isOpen ? "close" : "chat"} />
        {unread > 0 && <span class="badge">{unread}</span>}
      </button>
      <dialog
        ref={panel}
        aria-label={title}
        // A file picker that is dismissed fires `cancel` too.
        onCancel={({ target }) => target === panel.current && close()}
        onKeyDown={({ key }) => key === "Escape" && close()}
        {...drop.handlers}
      >
        <Header chat={chat} t={t} title={title} isListing={isListing} onList={showList} onClose={close} />
        {isShown && settings.withdrawal_label && <WithdrawalLink chat={chat} label={settings.withdrawal_label} />}
        {isListing && (
          <section class="history">
            <h3>{t.history.title}</h3>
            <Others chat={chat} t={t} conversations={others} onChoose={() => showList(false)} />
          </section>
        )}
        <div class="conversation" hidden={isListing}>
          {!isListing && pinned.length > 0 && (
            <Others chat={chat} t={t} conversations={pinned} onChoose={() => showList(false)} />
          )}
          <Log chat={chat} t={t} isShown={isShown && !isListing} />
          <Footer chat={chat} t={t} />
        </div>
        {drop.isOver && <p class="drop">{t.files.drop}</p>}
      </dialog>
    </div>
  );
}
