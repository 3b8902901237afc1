const en = {};

const fr: typeof en = {};

export const assist = { en, fr };
