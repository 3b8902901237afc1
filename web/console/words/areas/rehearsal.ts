const en = {};

const fr: typeof en = {};

export const rehearsal = { en, fr };
