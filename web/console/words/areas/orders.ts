const en = {};

const fr: typeof en = {};

export const orders = { en, fr };
