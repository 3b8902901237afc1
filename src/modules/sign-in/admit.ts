// A guest becomes a customer. Each way in returns the conversation's new token.
import type { Desk } from "../../desk/desk.ts";
import { GuichetError } from "../../runtime/index.ts";

export async function signInWithJwt(desk: Desk, conversation: string, jwt: string): Promise<string> {
  const customer = await desk.access.customerOf(jwt);
  const { user } = await desk.shop.conversation(conversation).transcript();
  if (user !== null && user !== customer) throw alreadySignedIn();
  return admit(desk, conversation, customer);
}

/** The token changes first, so that the guest's token never opens a customer's conversation. */
export async function admit({ access, shop }: Desk, conversation: string, customer: string): Promise<string> {
  const token = await access.issueToken(conversation);
  await shop.conversation(conversation).signIn(customer);
  return token;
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
