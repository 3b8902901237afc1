// The routes that the page calls, as docs/withdrawal.md describes them.
// Their paths are relative, since a proxy may have put the server under a path.
import type { Answer, Body, Route, Schemas } from "../api-types.ts";
import { answerOf, request } from "../widget/api.ts";

export type Labels = Schemas["WithdrawalLabels"];
export type Order = Schemas["WithdrawalOrder"];
export type Received = Schemas["WithdrawalReceived"];
export type Settings = Answer<"GET /v1/widget">;
export type GuestNotice = Body<"POST /v1/withdrawal/notices">;
export type Asked = Body<"POST /v1/conversations/{id}/withdrawal/recap">;
export type Session = Answer<"POST /v1/conversations">;
export type Customer = Answer<"GET /v1/conversations/{id}/withdrawal/orders"> & { session: Session };

const TIMEOUT_MS = 30_000;

export const locale = document.documentElement.lang;

function call<Name extends Route>(path: string, token?: string, body?: object): Promise<Answer<Name>> {
  return answerOf<Name>(request(path, { token, body, signal: AbortSignal.timeout(TIMEOUT_MS) }));
}

function within<Name extends Route>({ id, token }: Session, path: string, body?: object): Promise<Answer<Name>> {
  return call<Name>(`v1/conversations/${id}${path}`, token, body);
}

export const readLabels = () => call<"GET /v1/withdrawal">(`v1/withdrawal?locale=${locale}`);
export const readSettings = () => call<"GET /v1/widget">(`v1/widget?locale=${locale}`);

export const giveNotice = (notice: GuestNotice) =>
  call<"POST /v1/withdrawal/notices">("v1/withdrawal/notices", undefined, { ...notice, locale });

/** With no JWT, it is a guest's. */
export const openSession = (jwt?: string) => call<"POST /v1/conversations">("v1/conversations", jwt, { locale });

export async function askCode({ id, token }: Session, email: string): Promise<void> {
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  await request(`v1/conversations/${id}/sign-in/email`, { token, body: { email }, signal });
}

export async function signInWithCode(session: Session, code: string): Promise<Session> {
  const { token } = await within<"POST /v1/conversations/{id}/sign-in/code">(session, "/sign-in/code", { code });
  return { ...session, token };
}

export async function readCustomer(session: Session): Promise<Customer> {
  return { ...(await within<"GET /v1/conversations/{id}/withdrawal/orders">(session, "/withdrawal/orders")), session };
}

export const askRecap = (session: Session, asked: Asked) =>
  within<"POST /v1/conversations/{id}/withdrawal/recap">(session, "/withdrawal/recap", asked);

export const confirmRecap = (session: Session, asked: Asked, proposal: string | null) =>
  within<"POST /v1/conversations/{id}/withdrawal/confirm">(session, "/withdrawal/confirm", { ...asked, proposal });
