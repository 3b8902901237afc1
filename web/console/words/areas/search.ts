const en = {};

const fr: typeof en = {};

export const search = { en, fr };
