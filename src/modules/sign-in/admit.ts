// A guest becomes a customer. Each way in returns a new token for the conversation.
import type { Holder } from "../../desk/access.ts";
import type { Desk } from "../../desk/desk.ts";
import { GuichetError } from "../../runtime/index.ts";

/** A conversation, and the token with which the request came. */
export interface Visit {
  conversation: string;
  token: string;
}

export async function signInWithJwt(desk: Desk, visit: Visit, jwt: string): Promise<string> {
  const customer = await desk.access.customerOf(jwt);
  const { user } = await desk.shop.conversation(visit.conversation).transcript();
  if (user !== null && user !== customer) throw alreadySignedIn();
  return admit(desk, visit, { customer, session: null });
}

/** A guest's token is their conversation's only one. It ends first, so that it never opens a customer's conversation. */
export async function admit({ access, shop }: Desk, { conversation, token }: Visit, holder: Holder): Promise<string> {
  await access.endToken(conversation, token);
  await shop.conversation(conversation).signIn(holder.customer);
  return access.addToken(conversation, holder);
}

/** Returns the code of the guest's language. */
export async function requireGuest({ shop }: Desk, conversation: string): Promise<string> {
  const { user, language } = await shop.conversation(conversation).transcript();
  if (user !== null) throw alreadySignedIn();
  return language;
}

function alreadySignedIn(): GuichetError {
  return new GuichetError("other_user", "this conversation already has its customer");
}
