// Why Shopify keeps an app out, in words that tell the shop's owner what to mend.

const BY_STATUS: Partial<Record<number, string>> = {
  402: "the shop is frozen until its bill is paid",
  403: "Shopify forbids this app or this server to reach the shop",
  404: "there is no such shop: check its myshopify.com domain",
  423: "Shopify has locked the shop, and its support can say why",
};

const BY_OAUTH_ERROR = {
  shop_not_permitted:
    "the app and the shop belong to different Shopify organisations: create the app in the shop's own Dev Dashboard",
  app_not_installed: "the app is not installed on this shop: install it from the Dev Dashboard",
  application_cannot_be_found: "Shopify knows no app with this client id",
  invalid_client: "check the client id and secret",
};

/** Undefined for a status that does not mean that the shop is closed to the app. */
export function whyShopIsClosed(status: number | undefined): string | undefined {
  return status === undefined ? undefined : BY_STATUS[status];
}

/** Undefined for an answer that is no refusal, so that asking again may work. */
export function whyTokenIsRefused(status: number, body: string): string | undefined {
  const isTemporary = status < 400 || status >= 500 || status === 408 || status === 429;
  if (isTemporary) return undefined;
  // The error's code is in the body, whether that is JSON or a page.
  const known = Object.entries(BY_OAUTH_ERROR).find(([code]) => body.includes(code));
  if (known) return `${known[1]} (${known[0]})`;
  const code = /"error":\s*"(\w{1,60})"/.exec(body)?.[1] ?? "no cause given";
  return whyShopIsClosed(status) ?? `check the client id and secret, and that the app is installed (${code})`;
}
