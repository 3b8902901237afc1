// Connecting a WooCommerce shop, and how it stands afterwards.
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { SERVER } from "../../../lib/api.ts";
import { useLoad } from "../../../lib/data.ts";
import { Card, Download } from "../../../parts/layout.tsx";
import { When } from "../../../parts/states.tsx";
import { t } from "../../../words/index.ts";
import { Connected } from "./connected.tsx";
import { ConnectForm } from "./keys.tsx";
import { type Check, CheckContext, type Connection } from "./site.ts";
import "../../../styles/woocommerce.css";

const [WHILE_SYNCING_MS, OTHERWISE_MS] = [1_000, 15_000];
const words = t.woocommerce;

/** `children` are the page's settings, which list what the site is found to have. */
export function WooCommerce({ children }: { children: ComponentChildren }) {
  const loaded = useLoad<Connection>("/woocommerce");
  const isConnected = loaded.data?.status === "connected";
  const isSyncing = isConnected && (loaded.data?.progress !== null || loaded.data.synced_as_of === null);
  // A sync does not announce its progress.
  useEffect(() => {
    const timer = setInterval(loaded.reload, isSyncing ? WHILE_SYNCING_MS : OTHERWISE_MS);
    return () => clearInterval(timer);
  }, [isSyncing]);

  return (
    <When loaded={loaded}>
      {(connection) => (
        <>
          {isConnected ? (
            <Checked connection={connection}>{children}</Checked>
          ) : (
            <>
              <ConnectForm connection={connection} />
              {children}
            </>
          )}
          <Card
            title={words.plugin.title}
            lead={words.plugin.lead}
            tools={<Download path="/woocommerce/plugin">{words.plugin.download}</Download>}
          >
            <p class="muted">{words.plugin.howTo(connection.url ?? SERVER)}</p>
          </Card>
        </>
      )}
    </When>
  );
}

function Checked({ connection, children }: { connection: Connection; children: ComponentChildren }) {
  const check = useLoad<Check>("/woocommerce/check", { live: false });
  return (
    <CheckContext.Provider value={check}>
      <Connected connection={connection} check={check} />
      {children}
    </CheckContext.Provider>
  );
}
