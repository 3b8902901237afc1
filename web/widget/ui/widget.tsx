import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Chat } from "../chat.ts";
import { fill } from "../language.ts";
import { isBusy, modeOf } from "./common.ts";
import { Footer } from "./footer.tsx";
import { Icon } from "./icon.tsx";
import { Log } from "./log.tsx";

export function Widget({ chat }: { chat: Chat }) {
  const [, setState] = useState(chat.state);
  chat.onChange = () => setState(chat.state);
  const { settings, phrases: t, view, seen, isOpen } = chat.state;
  const launcher = useRef<HTMLButtonElement>(null);
  const panel = useRef<HTMLDialogElement>(null);
  const isShown = isOpen && settings !== undefined;

  useLayoutEffect(() => {
    if (!isShown) return;
    const dialog = panel.current;
    // On a phone it covers the page, which must then be out of reach. Nor should the keyboard spring up unasked.
    if (matchMedia("(max-width: 520px)").matches) dialog?.showModal();
    else {
      dialog?.show();
      dialog?.querySelector("textarea")?.focus();
    }
    return () => {
      dialog?.close();
      launcher.current?.focus();
    };
  }, [isShown]);
  useEffect(() => {
    if (isShown) chat.markSeen();
  });

  if (!settings || !t) return null;
  const unread = isOpen ? 0 : (view?.messages.filter(({ id, by }) => id > seen && by !== "user").length ?? 0);
  const openLabel = unread > 0 ? fill(t.openUnread, "count", unread) : t.open;
  const title = settings.name ?? t.title;
  const isWaiting = view?.state === "with_human" || view?.state === "awaiting_approval";

  return (
    <div class="widget" lang={t.locale}>
      <button
        type="button"
        class="launcher"
        ref={launcher}
        aria-label={isOpen ? t.close : openLabel}
        aria-expanded={isOpen}
        onClick={() => chat.setOpen(!isOpen)}
      >
        <Icon name={isOpen ? "close" : "chat"} />
        {unread > 0 && <span class="badge">{unread}</span>}
      </button>
      <dialog
        ref={panel}
        aria-label={title}
        onCancel={() => chat.setOpen(false)}
        onKeyDown={({ key }) => key === "Escape" && chat.setOpen(false)}
      >
        <header>
          <span class="avatar" aria-hidden="true">
            {[...title][0]}
          </span>
          <div>
            <h2>{title}</h2>
            <p>{t.standing[view?.state === "with_human" ? "human" : modeOf(chat.state)]}</p>
          </div>
          {view && !isWaiting && !isBusy(chat.state) && (
            <button
              type="button"
              class="tool"
              aria-label={t.startOver}
              title={t.startOver}
              onClick={() => chat.startOver()}
            >
              <Icon name="restart" />
            </button>
          )}
          <button type="button" class="tool" aria-label={t.close} onClick={() => chat.setOpen(false)}>
            <Icon name="close" />
          </button>
        </header>
        <Log chat={chat} t={t} isShown={isShown} />
        <Footer chat={chat} t={t} />
      </dialog>
    </div>
  );
}
