import { render } from "preact";
import { openSession, readCustomer, readLabels, readSettings } from "./api.ts";
import { Page } from "./page.tsx";
import { Words } from "./parts.tsx";
import "./style.css";

async function start(main: HTMLElement): Promise<void> {
  const jwt = new URLSearchParams(location.hash.slice(1)).get("token");
  // The token must not stay in an address that is bookmarked, printed or passed on.
  history.replaceState(null, "", location.pathname + location.search);
  const signingIn = jwt ? openSession(jwt).then(readCustomer) : undefined;
  const [labels, settings, customer] = await Promise.all([
    readLabels(),
    readSettings(),
    signingIn?.catch(() => undefined),
  ]);
  main.replaceChildren();
  render(
    <Words.Provider value={{ ...labels, widget: settings.labels }}>
      <Page
        customer={customer}
        hasSignInFailed={Boolean(jwt) && !customer}
        canSignIn={settings.sign_in_by_email}
        order={new URLSearchParams(location.search).get("order") ?? ""}
      />
    </Words.Provider>,
    main,
  );
}

const main = document.querySelector("main");
if (main) start(main).catch(() => main.replaceChildren(main.dataset.failed ?? ""));
