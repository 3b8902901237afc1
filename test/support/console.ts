import { expect } from "vitest";
import { newPage, seriousFaults } from "./browser.ts";
import { hire, PASSWORD } from "./staff.ts";

export const PATIENCE = { timeout: 20_000 };

/** `faults` gathers the page's errors, and whatever its security policy had to block. */
export async function openConsole(server, { name = "Sam", role = "admin", account = undefined, ...browser } = {}) {
  const { email } = account ?? (await hire(server, name, role));
  const page = await newPage(browser);
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (line) => /Security Policy|Trusted/.test(line.text()) && faults.push(line.text()));
  page.setDefaultTimeout(PATIENCE.timeout);
  await page.goto(`${server.origin}/console`);
  await page.locator("[name=email]").fill(email);
  await page.locator("[name=password]").fill(PASSWORD);
  const press = (name, within = "body") => page.locator(within).getByRole("button", { name, exact: true }).click();
  return {
    page,
    faults,
    press,
    async signIn() {
      await page.keyboard.press("Enter");
      await page.locator(".shell").waitFor();
    },
    /** Waits for `sign`, then adds to `faults` what is inaccessible or too wide. */
    async audit(screen, sign) {
      await page.locator(sign).first().waitFor();
      await expect.poll(() => page.locator(".loading").count(), PATIENCE).toBe(0);
      faults.push(...(await seriousFaults(page)).map((fault) => `${screen}: ${fault}`));
      const overflows = (all) => all.some((it) => it.scrollWidth > it.clientWidth);
      if (await page.locator("html, main").evaluateAll(overflows)) faults.push(`${screen}: too wide`);
    },
    follow: (name) => page.getByRole("link", { name }).first().click(),
    async dropFile(text) {
      const dataTransfer = await page.evaluateHandle((text) => {
        const dragged = new DataTransfer();
        dragged.items.add(new File([text], "tea.csv"));
        return dragged;
      }, text);
      await page.locator(".drop").dispatchEvent("drop", { dataTransfer });
    },
  };
}
