// Loads Guichet's widget, and tells it who is signed in to WordPress. The page cannot say, since it may be from a cache.
(() => {
  const TIMEOUT_MS = 15_000;
  const GUEST = { customer: null, token: null };
  let tokenUrl;
  /** The id that WordPress last gave, null for a guest, or undefined until it has been asked. */
  let customer;

  async function askWordPress() {
    const response = await fetch(tokenUrl, {
      method: "POST",
      // Otherwise following a link could fail the request, and that would pass for a sign-out.
      keepalive: true,
      // A page's policy of no referrer must not blank the Origin header, which WordPress checks.
      referrerPolicy: "same-origin",
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    if (!response.ok) throw new Error(`${tokenUrl} answered ${response.status}: ${await response.text()}`);
    return response.json();
  }

  /** A known customer stays signed in through a bad connection, and the widget tries again. Anyone else is a guest. */
  function guestOrThrow(error) {
    if (customer) throw error;
    console.warn("Guichet: going on as a guest, because WordPress did not say who is signed in.", error);
    return GUEST;
  }

  /**
   * The widget calls this only if it is open or has a conversation, so other page views cost WordPress nothing.
   * No token is kept for later, since its customer may sign out in another window.
   */
  async function freshToken() {
    const answer = await askWordPress().catch(guestOrThrow);
    const isGuest = answer.customer === null;
    // The widget starts by expecting a customer. It offers a sign-in by e-mail only once it is told of a guest.
    const isNews = customer === undefined ? isGuest : answer.customer !== customer;
    customer = answer.customer;
    if (isNews) window.Guichet.identify(isGuest ? null : freshToken);
    return answer.token;
  }

  /** Someone may have signed in or out while this tab was hidden, or before Back brought the page up again. */
  function checkAgain() {
    if (document.hidden) return;
    if (customer === undefined) window.Guichet.identify(freshToken);
    else freshToken().catch(() => {});
  }

  function loadWidget() {
    const settings = document.querySelector('meta[name="guichet"]');
    if (!settings) return;
    tokenUrl = settings.dataset.tokenUrl;
    const script = document.createElement("script");
    script.src = settings.content;
    Object.assign(script.dataset, { wait: "", color: settings.dataset.color });
    script.addEventListener("load", () => {
      window.Guichet.identify(freshToken);
      document.addEventListener("visibilitychange", checkAgain);
    });
    document.head.append(script);
  }

  // A desk that is slow or down must not hold up the page's own `load`.
  if (document.readyState === "complete") loadWidget();
  else addEventListener("load", loadWidget, { once: true });
})();
