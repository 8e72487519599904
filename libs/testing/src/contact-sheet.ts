import type { Language } from '@pxchat/contracts';
import type { Page } from 'playwright-core';

export interface View {
  language: Language;
  scheme: 'light' | 'dark';
  width: number;
}

export const VIEW_HEIGHT = 900;

/** Both languages, light and dark, desktop and phone. */
export const ALL_VIEWS: View[] = (['en', 'ja'] as const).flatMap((language) =>
  [1440, 390].flatMap((width) => (['light', 'dark'] as const).map((scheme) => ({ language, scheme, width }))),
);

/** Each language, scheme and width once or twice, on a sheet that is small enough to read. */
export const FOUR_VIEWS: View[] = ALL_VIEWS.filter(
  ({ language, scheme, width }) => (scheme === 'light') === ((language === 'en') === (width === 1440)),
);

/** Changes the view in place, so that an open dialog or a half-filled form stays as it is. */
export async function showView(page: Page, { language, scheme, width }: View): Promise<void> {
  await page.setViewportSize({ width, height: VIEW_HEIGHT });
  await page.emulateMedia({ colorScheme: scheme });
  await page.evaluate(
    `localStorage.setItem('pxchat.language', '${language}'); dispatchEvent(new StorageEvent('storage'))`,
  );
  await page.locator(`html[lang=${language}][data-mantine-color-scheme=${scheme}]`).waitFor({ state: 'attached' });
  await page.evaluate('new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))');
}

/** Writes one image that holds the page in each view, in two rows where there are more than two. */
export async function writeContactSheet(page: Page, path: string, views: View[], maxHeight: number): Promise<void> {
  const images: string[] = [];
  for (const view of views) {
    await showView(page, view);
    const fullPage = (await page.getByRole('dialog').count()) === 0;
    if (fullPage) await page.evaluate('scrollTo(0, 0)');
    // Wider than the view, so that a page that overflows shows it.
    const clip = { x: 0, y: 0, width: view.width + 200, height: maxHeight };
    const shot = await page.screenshot({ fullPage, clip, animations: 'disabled' });
    images.push(`<img src="data:image/png;base64,${shot.toString('base64')}">`);
  }
  const columns = Math.max(Math.min(2, views.length), Math.ceil(views.length / 2));
  const grid = `display:grid;grid-template-columns:repeat(${columns},auto);gap:12px;width:max-content`;
  const sheet = await page.context().newPage();
  await sheet.setContent(`<body style="${grid};margin:0;background:#889">${images.join('')}`);
  await sheet.locator('body').screenshot({ path });
  await sheet.close();
}
