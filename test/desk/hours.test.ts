import { expect, test } from "vitest";
import { parseConfig } from "../../src/app/features.ts";
import { nextOpening } from "../../src/desk/hours.ts";
import { testDesk } from "../support/server.ts";
import { fakeClock } from "../support/shop.ts";

const hours = {
  time_zone: "Europe/Paris",
  monday: "9:00-12:30, 14:00-18:00",
  friday: "09:00-24:00",
  closed: ["2026-04-06"],
};

test.each([
  ["as it opens", "2026-03-02T08:00Z", undefined],
  ["at lunch", "2026-03-02T11:30Z", "2026-03-02T13:00Z"],
  ["just before midnight", "2026-03-06T22:59Z", undefined],
  ["over the change to summer time", "2026-03-27T23:00Z", "2026-03-30T07:00Z"],
  ["before a holiday", "2026-04-05T12:00Z", "2026-04-10T07:00Z"],
])("the next opening, %s", (_name, now, opening) => {
  expect(nextOpening(parseConfig({ hours }).hours, Date.parse(now))).toBe(opening && Date.parse(opening));
});

test("hours that cannot be right are refused by name", () => {
  expect(() => parseConfig({ hours: { ...hours, monday: "18:00-09:00" } })).toThrow(/hours\.monday/);
  expect(() => parseConfig({ hours: { ...hours, time_zone: "Paris" } })).toThrow(/hours\.time_zone/);
  expect(() => parseConfig({ hours: { time_zone: "UTC" } })).toThrow(/at least one day/);
});

test("a hand-off out of hours says when to expect an answer", async () => {
  const { talk } = await testDesk({
    model: undefined,
    config: { hours },
    clock: fakeClock(Date.parse("2026-03-01T10:00Z")),
  });
  const chat = await talk();
  expect((await chat.send("I want to talk to a person")).reply).toMatch(/Monday,? 2 March.*09:00/);
  expect((await chat.transcript()).staff_back_at).toBe("2026-03-02T08:00:00.000Z");
});
