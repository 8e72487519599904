import type { Locator, Page } from 'playwright-core';

type Scope = Page | Locator;

export function button(scope: Scope, name: string | RegExp): Locator {
  return scope.getByRole('button', { name, exact: true });
}

export function link(scope: Scope, name: string | RegExp): Locator {
  return scope.getByRole('link', { name, exact: true });
}

export function region(scope: Scope, name: string): Locator {
  return scope.getByRole('region', { name });
}

export function field(scope: Scope, name: string): Locator {
  return scope.getByRole('textbox', { name, exact: true });
}

export async function choose(page: Page, label: string, option: string | RegExp, scope: Scope = page): Promise<void> {
  await scope.getByRole('combobox', { name: label, exact: true }).click();
  await page.getByRole('option', { name: option, exact: true }).click();
}

export async function menu(page: Page, name: string, item: string): Promise<void> {
  await button(page, name).click();
  await page.getByRole('menuitem', { name: item }).click();
}

/** Presses a button of the open dialog, and waits until the dialog has gone. */
export async function answer(page: Page, name: string): Promise<void> {
  await button(page.getByRole('dialog'), name).click();
  await page.getByRole('dialog').waitFor({ state: 'detached' });
}

/** Saves the form of a page that stays open afterwards. */
export async function save(page: Page): Promise<void> {
  await button(page, 'Save').click();
  await page.getByText('Unsaved changes').waitFor({ state: 'detached' });
}

export function chooseFile(page: Page, name: string, content: string | Buffer): Promise<void> {
  const file = { name, mimeType: 'application/octet-stream', buffer: Buffer.from(content) };
  return page.locator('input[type=file]').setInputFiles(file);
}

export function shipAnswerIs(page: Page, text: string | RegExp): Promise<void> {
  return region(page, 'Can we ship?').getByText(text).waitFor();
}

/** The id of the run whose page is open, or about to open. */
export async function openedRun(page: Page): Promise<string> {
  await page.waitForURL(/\/evals\/runs\/[^/]+$/);
  return page.url().slice(page.url().lastIndexOf('/') + 1);
}
