const en = {};

const fr: typeof en = {};

export const products = { en, fr };
