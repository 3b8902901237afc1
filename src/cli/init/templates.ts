import { randomBytes } from "node:crypto";
import { DEFAULT_CURRENCY } from "../../shop/money.ts";
import { lineFor } from "../env-file.ts";
import { type Answers, DEFAULT_PORT, type Variables } from "./answers.ts";

/** Those of the EU, and of the rest of the European Economic Area. */
const WITHDRAWAL_CURRENCIES = "EUR CZK DKK HUF PLN RON SEK ISK NOK".split(" ");

export function configFor({ name, site, currency = DEFAULT_CURRENCY }: Answers): string {
  const mayOweWithdrawal = WITHDRAWAL_CURRENCIES.includes(currency.toUpperCase());
  return `${name ? `name: ${JSON.stringify(name)}` : "# name: Your shop"}

# The sites that may show the widget. With and without www are two sites.
${site ? `origins:\n  - ${site}` : "# origins:\n#   - https://shop.example"}

orders:
  max_quantity: 20 # of one product
  max_total: 500.00
  max_unpaid: 3 # orders of one customer at a time

refunds:
  # Money goes back only for a return, a cancellation or a problem, and not just for the asking.
  without_return: false
  # Staff approve a refund that would take a total past one of these, so at 0 they approve every refund that no
  # up_to in this file lets through. Raise per_order once you trust what you see in the console.
  approve_above:
    per_order: 0
    per_customer_30_days: 300.00
    per_shop_day: 1000.00
  approve_after_days: 30
  # Staff approve each gesture, such as a forgotten discount code, until you raise this.
  goodwill: { up_to: 0 }

# Cancellations and changes before shipping, which staff or your platform still have to carry out.
changes:
  up_to: 100.00

# Nothing is refunded until staff have the goods.
returns:
  within_days: 30 # from delivery
  up_to: 100.00
  fee: 0
  # instructions: Send the items to 1 High Street, Leeds, with a note that says {order}.
  # portal: https://shop.example/returns?order={order}
  excluded:
    categories: [gift card, personalised, personalized]
    names: [gift card, carte cadeau, Gutschein, Geschenkgutschein, tarjeta regalo, carta regalo, cadeaubon]
    skus: []

# Staff approve what is above up_to. A photo is the evidence, so what cannot be photographed gets less.
problems:
  damaged: { remedies: [replace, refund], photo: true, up_to: 50.00, within_days: 30 }
  wrong_item: { remedies: [replace, refund], photo: true, up_to: 50.00, within_days: 30 }
  missing: { remedies: [replace, refund], up_to: 20.00, within_days: 14 }
  lost: { remedies: [replace, refund], up_to: 20.00, wait_days: 10 }
  warranty_days: 730
  max_claims: 2 # for each customer in a year, after which staff approve every one

# The EU's right of withdrawal. Link to the page /withdraw from your site, and set up e-mail for its acknowledgement.
${mayOweWithdrawal ? "" : "# "}withdrawal: { days: 14 }

# With days, customers are told when to expect a parcel and whether it is late. With countries, no other is accepted.
# delivery:
#   dispatch_days: 2
#   days: 5
#   countries: { FR: { fee: 4.90, days: 3 }, BE: { fee: 7.90 } }

# What one unit of another currency is worth in yours. Without its rate, staff approve an order's refunds.
# currency_rates: { GBP: 1.15 }

# Code answers what it is sure of, such as a plain "where is my order?" or a greeting, with no model call.
plain_answers: true

# What the model may cost, in US dollars. Past either, customers get guided mode.
budget:
  conversation: { usd: 1 }
  day: { usd: 20 }

# What one person may use in a day: fractions of that budget, and numbers of tickets.
# shares:
#   model_spend: { customer: 0.1, address: 0.1, guests: 0.5 }
#   tickets: { customer: 20, address: 20 }

# A folder of Markdown, HTML or PDF pages, from which questions on delivery, returns and the like are answered.
# help: help
# Or the help pages of your own site, from a page or a sitemap.
# help_sites:
#   - url: https://shop.example/help/

# The language of the reasons that code gives for a ticket: en or fr.
staff_language: en

# Outside these hours, customers are told when to expect an answer.
# hours:
#   time_zone: ${Intl.DateTimeFormat().resolvedOptions().timeZone}
#   monday: 09:00-12:30, 14:00-18:00
#   tuesday: 09:00-18:00
`;
}

export function envFor({ variables }: Answers): string {
  function line(name: keyof Variables, example: string): string {
    const value = variables[name];
    return value ? lineFor(name, value) : `# ${name}=${example}`;
  }
  const secret = () => randomBytes(32).toString("base64url");
  return `# Guichet's commands read this file. Variables in the real environment win. Keep it out of version control.

# Your site signs its customers' tokens with this.
GUICHET_SECRET=${secret()}
# The bearer token for /v1/admin.
GUICHET_ADMIN_TOKEN=${secret()}

# With no model, customers get guided mode.
${line("GUICHET_MODEL", "PROVIDER:NAME")}
# GUICHET_MODEL_KEY=
# GUICHET_MODEL_URL=

# Where customers reach Guichet, for the links in e-mails.
${line("GUICHET_URL", "https://help.shop.example")}
# The port on which it listens. A proxy in front of it forwards there.
PORT=${variables.PORT ?? DEFAULT_PORT}

# For sign-in codes, and for answers by e-mail.
${line("GUICHET_SMTP_URL", "smtp://user:password@smtp.example:587")}
${line("GUICHET_MAIL_FROM", '"Shop <help@shop.example>"')}
# The mailbox that Guichet answers.
${line("GUICHET_IMAP_URL", "imaps://user:password@imap.example")}

# For a user with no password in those URLs. Microsoft needs the tenant, and Google a refresh token.
# GUICHET_MAIL_OAUTH_PROVIDER=microsoft
# GUICHET_MAIL_OAUTH_TENANT=
# GUICHET_MAIL_OAUTH_CLIENT_ID=
# GUICHET_MAIL_OAUTH_CLIENT_SECRET=
# GUICHET_MAIL_OAUTH_REFRESH_TOKEN=
`;
}
