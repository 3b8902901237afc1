import type { Schemas } from "../../../api-types.ts";

/** Each says what is wrong, and then how to mend it. */
type Findings = Record<Schemas["WooCommerceFinding"]["code"], (subject: string) => string>;

const enFindings: Findings = {
  demo: () => "The demo shop connects to nothing. Run guichet init to make your own.",
  no_secret: () => "The keys cannot be stored until GUICHET_SECRET is set on the server.",
  other_platform: (name) => `This desk already has a shop on ${name}. A second shop needs a database of its own.`,
  other_site: (site) => `This desk holds the records of ${site}. A second shop needs a database of its own.`,
  other_currency: (code) =>
    `The shop sells in ${code}, and this desk is in another currency. It needs a new database in ${code}.`,
  bad_site: () => "Enter the shop's https address, such as https://shop.example.",
  bad_url: () => "Guichet needs an https address at which the shop can reach it. Set GUICHET_URL on the server.",
  bad_keys: () => "A consumer key starts with ck_, and its secret with cs_. Copy each whole.",
  unreachable: (why) =>
    `The site could not be read (${why}). Check the address, that the site is up, and that no firewall turns Guichet away.`,
  redirect: (to) => `The site redirects to ${to}. Enter the address that it ends up at.`,
  not_wordpress: () =>
    "WordPress's API does not answer at that address. Check it. A firewall, or a PHP notice printed before the answer, can also hide the API.",
  permalinks: () =>
    "The site has plain permalinks, which hide its API. In WordPress, under Settings, Permalinks, choose any other structure.",
  no_woocommerce: () => "The site runs WordPress, but not WooCommerce. Activate it under Plugins.",
  dropped_header: () =>
    "The key is good, but the site's web server drops the Authorization header. On Apache, add CGIPassAuth On to .htaccess. Otherwise ask your host to pass that header on to PHP.",
  wrong_key: () =>
    "WooCommerce does not know that consumer key. Add a new one. Behind a proxy, WordPress must also know that it is served over https.",
  wrong_secret: () => "The consumer secret is wrong, or the key may not read. Add a key with Read/Write permissions.",
  weak_user: () => "The key's user may not manage the shop. Add a key for an administrator or a shop manager.",
  read_only: () => "The key may only read. In WooCommerce, give it Read/Write permissions.",
  clock: (minutes) =>
    `The site's clock and Guichet's are ${minutes} minutes apart, so a sync can miss changes. Have both servers set their clocks automatically.`,
  webhooks_disabled: (topics) => `Some webhooks are disabled or paused, so changes arrive late: ${topics}.`,
  webhooks_missing: (topics) => `Some webhooks are missing, so changes arrive late: ${topics}.`,
  statuses: (slugs) => `Orders in these statuses allow no change until you say below what they mean: ${slugs}.`,
  origin: (origin) => `The widget will not show on ${origin}. Add it to your sites, on the Widget tab.`,
  no_refunds: (names) => `These ways of paying cannot refund by themselves, so your team gets a task: ${names}.`,
};

const frFindings: Findings = {
  demo: () => "La boutique de démonstration ne se connecte à rien. Lancez guichet init pour créer la vôtre.",
  no_secret: () => "Les clés ne peuvent pas être conservées tant que GUICHET_SECRET n'est pas défini sur le serveur.",
  other_platform: (name) =>
    `Ce guichet a déjà une boutique sur ${name}. Une seconde boutique demande sa propre base de données.`,
  other_site: (site) =>
    `Ce guichet contient les données de ${site}. Une seconde boutique demande sa propre base de données.`,
  other_currency: (code) =>
    `La boutique vend en ${code}, et ce guichet est dans une autre devise. Il lui faut une nouvelle base de données en ${code}.`,
  bad_site: () => "Saisissez l'adresse https de la boutique, comme https://boutique.example.",
  bad_url: () =>
    "Il faut à Guichet une adresse https où la boutique peut le joindre. Définissez GUICHET_URL sur le serveur.",
  bad_keys: () => "La clé client commence par ck_, et son secret par cs_. Copiez-les en entier.",
  unreachable: (why) =>
    `Le site n'a pas pu être lu (${why}). Vérifiez l'adresse, que le site répond et qu'aucun pare-feu ne bloque Guichet.`,
  redirect: (to) => `Le site redirige vers ${to}. Saisissez l'adresse d'arrivée.`,
  not_wordpress: () =>
    "L'API de WordPress ne répond pas à cette adresse. Vérifiez-la. Un pare-feu, ou un avertissement PHP affiché avant la réponse, peut aussi masquer l'API.",
  permalinks: () =>
    "Le site utilise les permaliens simples, qui masquent son API. Dans WordPress, sous Réglages, Permaliens, choisissez une autre structure.",
  no_woocommerce: () => "Le site utilise WordPress, mais pas WooCommerce. Activez-le sous Extensions.",
  dropped_header: () =>
    "La clé est bonne, mais le serveur du site supprime l'en-tête Authorization. Sous Apache, ajoutez CGIPassAuth On au fichier .htaccess. Sinon, demandez à votre hébergeur de transmettre cet en-tête à PHP.",
  wrong_key: () =>
    "WooCommerce ne connaît pas cette clé client. Créez-en une autre. Derrière un proxy, WordPress doit aussi savoir qu'il est servi en https.",
  wrong_secret: () =>
    "Le secret client est faux, ou la clé n'a pas le droit de lire. Créez une clé avec les droits Lecture/Écriture.",
  weak_user: () =>
    "L'utilisateur de cette clé ne gère pas la boutique. Créez une clé pour un administrateur ou un gestionnaire de boutique.",
  read_only: () => "La clé est en lecture seule. Dans WooCommerce, donnez-lui les droits Lecture/Écriture.",
  clock: (minutes) =>
    `L'horloge du site et celle de Guichet ont ${minutes} minutes d'écart : des changements peuvent échapper à la synchronisation. Activez le réglage automatique de l'heure sur les deux serveurs.`,
  webhooks_disabled: (topics) =>
    `Des webhooks sont désactivés ou en pause, et les changements arrivent en retard : ${topics}.`,
  webhooks_missing: (topics) => `Des webhooks manquent, et les changements arrivent en retard : ${topics}.`,
  statuses: (slugs) =>
    `Les commandes dans ces états ne peuvent pas être modifiées tant que vous n'en précisez pas le sens ci-dessous : ${slugs}.`,
  origin: (origin) => `Le widget ne s'affichera pas sur ${origin}. Ajoutez-le à vos sites, dans l'onglet Widget.`,
  no_refunds: (names) =>
    `Ces moyens de paiement ne remboursent pas d'eux-mêmes, et votre équipe reçoit une tâche : ${names}.`,
};

const en = {
  title: "Connect your WooCommerce shop",
  lead: "Guichet then keeps your products, customers and orders current, and makes refunds and cancellations there.",
  howTo:
    "In WordPress, open WooCommerce, Settings, Advanced, REST API, and add a key with Read/Write permissions. Guichet stores it encrypted, and never shows it again.",
  unreadable: "The server's GUICHET_SECRET has changed, so the stored key cannot be read. Enter a key again.",
  site: "Your shop's address",
  key: "Consumer key",
  secret: "Consumer secret",
  connect: "Connect",
  shop: "Your WooCommerce shop",
  connected: "Connected",
  needsAttention: "Needs attention",
  sync: {
    waiting: "The first sync is about to start.",
    underWay: "The first sync is under way.",
    asOf: (time: string) => `Last synced: ${time}.`,
    kinds: { products: "Reading products", customers: "Reading customers", orders: "Reading orders" },
    count: (what: string, read: string, total?: string) => `${what}: ${read}${total ? ` of ${total}` : ""}`,
    failed: (why: string) => `The last sync stopped, and is tried again every minute (${why}).`,
  },
  findings: enFindings,
  checkAgain: "Check again",
  mend: "Mend the webhooks",
  replace: "Replace the key",
  replaced: "The new key is in use.",
  disconnect: "Disconnect",
  askDisconnect: "Disconnect this shop?",
  disconnecting:
    "Guichet forgets the key and removes its webhooks. The records that it has read stay, and are no longer updated. Refunds and changes become your team's tasks.",
  disconnected: "Disconnected. Revoke the key in WooCommerce.",
  webhooksLeft: "Disconnected. Revoke the key in WooCommerce, and delete Guichet's webhooks there.",
  plugin: {
    title: "The WordPress plugin",
    lead: "It shows the widget on your site, and signs your customers in to it.",
    howTo: (url: string) =>
      `Upload it in WordPress under Plugins, Add New. Then, under Settings, Guichet, enter ${url} and the server's GUICHET_SECRET.`,
    download: "Download",
  },
  statuses: {
    none: "No plugin has added a status to your shop.",
    unconnected: "Your shop's own statuses are listed here once it is connected.",
    unknown: "Not known: allow no change",
    orders: (count: number) => (count === 1 ? "1 order" : `${count} orders`),
  },
};

const fr: typeof en = {
  title: "Connectez votre boutique WooCommerce",
  lead: "Guichet tient alors à jour vos produits, clients et commandes, et y effectue remboursements et annulations.",
  howTo:
    "Dans WordPress, ouvrez WooCommerce, Réglages, Avancé, API REST, et créez une clé avec les droits Lecture/Écriture. Guichet la conserve chiffrée et ne l'affiche plus jamais.",
  unreadable: "Le GUICHET_SECRET du serveur a changé : la clé conservée est illisible. Saisissez de nouveau une clé.",
  site: "Adresse de votre boutique",
  key: "Clé client",
  secret: "Secret client",
  connect: "Connecter",
  shop: "Votre boutique WooCommerce",
  connected: "Connectée",
  needsAttention: "À vérifier",
  sync: {
    waiting: "La première synchronisation va commencer.",
    underWay: "La première synchronisation est en cours.",
    asOf: (time) => `Dernière synchronisation : ${time}.`,
    kinds: { products: "Lecture des produits", customers: "Lecture des clients", orders: "Lecture des commandes" },
    count: (what, read, total) => `${what} : ${read}${total ? ` sur ${total}` : ""}`,
    failed: (why) => `La dernière synchronisation s'est arrêtée, et reprend chaque minute (${why}).`,
  },
  findings: frFindings,
  checkAgain: "Vérifier de nouveau",
  mend: "Réparer les webhooks",
  replace: "Remplacer la clé",
  replaced: "La nouvelle clé est en service.",
  disconnect: "Déconnecter",
  askDisconnect: "Déconnecter cette boutique ?",
  disconnecting:
    "Guichet oublie la clé et retire ses webhooks. Les données déjà lues restent, sans plus être mises à jour. Remboursements et modifications deviennent des tâches pour votre équipe.",
  disconnected: "Boutique déconnectée. Révoquez la clé dans WooCommerce.",
  webhooksLeft: "Boutique déconnectée. Révoquez la clé dans WooCommerce, et supprimez-y les webhooks de Guichet.",
  plugin: {
    title: "L'extension WordPress",
    lead: "Elle affiche le widget sur votre site, et y connecte vos clients.",
    howTo: (url) =>
      `Téléversez-la dans WordPress sous Extensions, Ajouter. Puis, sous Réglages, Guichet, saisissez ${url} et le GUICHET_SECRET du serveur.`,
    download: "Télécharger",
  },
  statuses: {
    none: "Aucune extension n'a ajouté d'état à votre boutique.",
    unconnected: "Les états propres à votre boutique s'affichent ici une fois qu'elle est connectée.",
    unknown: "Inconnu : ne rien modifier",
    orders: (count) => (count < 2 ? `${count} commande` : `${count} commandes`),
  },
};

export const woocommerce = { en, fr };
