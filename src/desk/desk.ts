// The desk, put together: the shop's runtime, and all that stands between it and people.

import { guideForText } from "../modules/guide/answer.ts";
import type { Passage } from "../modules/help/pages.ts";
import { HELP_INSTRUCTIONS, searchHelp } from "../modules/help/search.ts";
import { NOTICE_JOB, Notices } from "../modules/mail/notices.ts";
import { Live, type LiveShop, REFRESH_JOB } from "../modules/shopify/live.ts";
import { CODE_JOB, SignIn } from "../modules/sign-in/codes.ts";
import { WEBHOOK_JOB, type WebhookSender, Webhooks } from "../modules/webhooks/index.ts";
import type { Hook, Locale, Model, RuntimeOptions, Store } from "../runtime/index.ts";
import type { Connector } from "../shop/errands/connector.ts";
import { createShop, type Shop, type ShopData, type ShopOptions } from "../shop/index.ts";
import { policyIn } from "../shop/policy.ts";
import { Access } from "./access.ts";
import { Chat } from "./chat.ts";
import { type Config, runtimeLimits } from "./config.ts";
import { Spending } from "./cost/spend.ts";
import { ERRAND_JOB, Errands } from "./errands.ts";
import { describeOpening, nextOpening } from "./hours.ts";
import { Outbox } from "./jobs.ts";
import type { Mailer } from "./mail.ts";
import { PHRASES } from "./phrases/index.ts";
import { createStaff, type Staff } from "./staff/index.ts";
import type { DeskStore } from "./store.ts";
import { TELL_JOB, tell } from "./telling.ts";

export interface DeskOptions {
  store: DeskStore;
  config: Config;
  model?: Model;
  fallback?: Model;
  /** Checks customers' JWTs. */
  secret?: string;
  /** Without one, guests cannot sign in by e-mail and nothing is mailed. */
  mailer?: Mailer;
  /** Without one, the webhooks' jobs are left for a process that has one. */
  webhookSender?: WebhookSender;
  /** They carry out what they can of what would be staff's tasks. The first that takes one gets it. */
  connectors?: readonly Connector[];
  /** Where the shop's records live. It is a connector too, and is offered each task before the others. */
  liveShop?: LiveShop;
  help?: readonly Passage[];
  now?: () => number;
  newId?: RuntimeOptions<unknown>["newId"];
  onError: NonNullable<RuntimeOptions<unknown>["onError"]>;
}

export interface DeskCore {
  store: DeskStore;
  config: Config;
  now(): number;
  shop: Shop;
  access: Access;
  spending: Spending;
}

export interface Desk extends DeskCore {
  chat: Chat;
  signIn: SignIn;
  notices: Notices;
  outbox: Outbox;
  webhooks: Webhooks;
  errands: Errands;
  live: Live | undefined;
  staff: Staff;
}

export function createDesk(options: DeskOptions): Desk {
  const { store, config, model, fallback, mailer, secret, onError, now = Date.now } = options;
  const spending = new Spending(store.staff.spend, config, now);
  const { liveShop, connectors = [] } = options;
  const hooks: Hook<ShopData>[] = liveShop ? [{ before: (call) => live?.beforeCall(call) }] : [];
  const shopOn = (store: Store<ShopData>) => shopOf(options, { store, now, spending, hooks });
  const errands = new Errands({
    store,
    connectors: liveShop ? [liveShop, ...connectors] : connectors,
    shopOn,
    now,
    onError,
  });
  const live = liveShop && new Live({ shop: liveShop, store, errands, now, onError });
  const core = { store, config, now, shop: errands.shop, spending, access: new Access(store.access, secret, now) };
  const staff = createStaff(core);
  const signIn = new SignIn(core, { mailer, secret });
  const notices = new Notices(core, mailer);
  const webhooks = new Webhooks(core, options.webhookSender);
  const outbox = new Outbox({
    store: store.outbox,
    handlers: {
      [TELL_JOB]: (job) => tell(core.shop, job),
      [CODE_JOB]: (job) => signIn.mailCode(job),
      [NOTICE_JOB]: (job) => notices.mailUnread(job),
      ...(options.webhookSender && { [WEBHOOK_JOB]: (job) => webhooks.deliver(job) }),
      [ERRAND_JOB]: (job) => errands.revisit(job),
      ...(live && { [REFRESH_JOB]: (job) => live.refresh(job) }),
    },
    now,
    onError: (error, { conversation, kind }) => onError(error, { conversation: conversation ?? "", source: kind }),
  });
  const chat = new Chat(
    { ...core, staff, notices, signIn },
    { hasModel: Boolean(model ?? fallback), hasHelp: Boolean(options.help?.length) },
  );
  return { ...core, chat, signIn, notices, outbox, errands, live, staff, webhooks };
}

function shopOf(
  { config, model, fallback, mailer, help = [], newId, onError }: DeskOptions,
  { store, now, spending, hooks }: Pick<DeskCore, "now" | "spending"> & Pick<ShopOptions, "store" | "hooks">,
): Shop {
  const { name, hours, limits } = config;
  const hasHelp = help.length > 0;
  const instructions = [hasHelp && HELP_INSTRUCTIONS, name && `The shop is ${name}.`, config.instructions];

  function whenStaffAnswer(time: number, locale: Locale): string | undefined {
    const opening = nextOpening(hours, time);
    if (!hours || opening === undefined) return undefined;
    const { away, awayMail } = PHRASES[locale];
    return [away(describeOpening(opening, hours, locale)), ...(mailer ? [awayMail] : [])].join(" ");
  }

  return createShop({
    store,
    model,
    fallback,
    onError,
    hooks,
    clock: { now },
    newId,
    policy: policyIn(config),
    tools: hasHelp ? [searchHelp(help)] : [],
    instructions: instructions.filter(Boolean).join("\n"),
    guide: guideForText({ hasHelp }),
    whenStaffAnswer,
    withinBudget: spending.withinBudget,
    limits: runtimeLimits(limits),
  });
}
