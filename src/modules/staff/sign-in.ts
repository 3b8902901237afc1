// How staff prove who they are: a password, and a code if they have a second factor.
import { unauthorized } from "../../desk/access.ts";
import type { Desk } from "../../desk/desk.ts";
import { GuichetError } from "../../runtime/index.ts";
import { ACCOUNTS_LOCK, type Account, type Credentials } from "./accounts.ts";
import { verifyPassword } from "./passwords.ts";
import { spendCode } from "./second-factor.ts";
import { openSession } from "./sessions.ts";
import { hasSecondFactor } from "./stored-factors.ts";
import { countingTry, type Guesser } from "./tries.ts";

type Try = Guesser & { password: string; code?: string };

/** An unknown e-mail gets the same answer and the same delay as a wrong password. */
export async function signIn(desk: Desk, { password, code, ...guesser }: Try) {
  const signedIn = await countingTry(desk, guesser, async (found, countingCode) => {
    const isRight = await verifyPassword(password, found?.passwordHash);
    if (!found || !isRight) throw wrongPassword();
    const finish = () => finishSignIn(desk, found, code, guesser.device);
    return code ? countingCode(finish) : finish();
  });
  if (signedIn) return signedIn;
  throw new GuichetError("code_needed", "this account has a second factor: send its code with the password");
}

function finishSignIn(desk: Desk, { account, passwordHash }: Credentials, code?: string, device?: string) {
  return desk.store.database.write([ACCOUNTS_LOCK], async (tx) => {
    // The password may have been changed while it was being checked.
    const present = tx.selectFrom("staff_accounts").select("password").where("id", "=", account.id);
    if ((await present.executeTakeFirst())?.password !== passwordHash) throw wrongPassword();
    if (await hasSecondFactor(tx, account.id)) {
      // The right password with no code is only the first step, and so is not a wrong try.
      if (!code) return undefined;
      await spendCode(tx, desk, account.id, code);
    }
    return { account, tokens: await openSession(tx, account.id, desk.now(), device) };
  });
}

function wrongPassword(): GuichetError {
  return unauthorized("the e-mail address or the password is wrong");
}

/** For what a session alone must not do, such as changing the password. */
export function confirmPassword(desk: Desk, { password, ...guesser }: Try): Promise<Account> {
  return countingTry(desk, guesser, async (found) => {
    if (found && (await verifyPassword(password, found.passwordHash))) return found.account;
    throw new GuichetError("forbidden", "the current password is wrong");
  });
}
