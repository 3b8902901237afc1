const en = {};

const fr: typeof en = {};

export const help = { en, fr };
