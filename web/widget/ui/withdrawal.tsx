// The way to the page of withdrawal, which the law wants prominent and always at hand.
import { useEffect, useState } from "preact/hooks";
import type { Chat } from "../chat.ts";
import { Icon } from "./icon.tsx";
import { Link } from "./link.tsx";

/** Well within the life of the shortest JWT, which is five minutes. */
const RENEW_JWT_MS = 120_000;

export function WithdrawalLink({ chat, label }: { chat: Chat; label: string }) {
  const { session, state } = chat;
  const [jwt, setJwt] = useState<string | null>(null);

  useEffect(() => {
    let isCurrent = true;
    const renew = async () => {
      const fresh = await session.jwt().catch(() => null);
      if (isCurrent) setJwt(fresh);
    };
    setJwt(null);
    void renew();
    const timer = setInterval(renew, RENEW_JWT_MS);
    return () => {
      isCurrent = false;
      clearInterval(timer);
    };
  }, [session.identity]);

  // A fragment reaches no server's log.
  const href = `${session.server}/withdraw?locale=${state.settings?.locale}${jwt ? `#token=${jwt}` : ""}`;
  return (
    <Link href={href} class="withdraw">
      {label}
      <Icon name="outside" />
    </Link>
  );
}
