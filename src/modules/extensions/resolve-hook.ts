// Node runs this in its loader's thread.
import type { ResolveHook } from "node:module";

/** An installed package keeps the zod that it asks for, which may be another version. */
export const resolve: ResolveHook = (specifier, context, next) => {
  const isInstalled = context.parentURL?.includes("/node_modules/");
  const isOurs = /^guichet($|\/)/.test(specifier) || (/^zod($|\/)/.test(specifier) && !isInstalled);
  return next(specifier, isOurs ? { ...context, parentURL: import.meta.url } : context);
};
