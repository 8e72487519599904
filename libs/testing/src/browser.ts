import type { Browser as Chromium, Page } from 'playwright-core';
import { FOUR_VIEWS, showView, type View, VIEW_HEIGHT, writeContactSheet } from './contact-sheet';
import type { Rest } from './rest';

export { ALL_VIEWS, type View } from './contact-sheet';

/** Without these Chromium calls its maker's hosts at every start. */
const FLAGS = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];

/** Only keeps a broken test from hanging. */
const DEADLINE_MS = Number(process.env.PXCHAT_BROWSER_DEADLINE_MS ?? 60_000);

export interface TabOptions extends Partial<View> {
  /** The API key to sign in with, the admin's if left out. `null` stays signed out. */
  token?: string | null;
}

/** A page with a session of its own, which notes every console error and every request to another host. */
export class Tab {
  private readonly noted: string[] = [];
  private readonly allowed: RegExp[] = [];

  constructor(
    readonly page: Page,
    origin: string,
    private readonly view: View,
  ) {
    page.on('console', (message) => {
      if (message.type() === 'error') this.noted.push(`Console: ${message.text()} (${message.location().url})`);
    });
    page.on('pageerror', (error) => this.noted.push(`Uncaught: ${error.stack ?? error.message}`));
    page.on('request', (request) => {
      const url = new URL(request.url());
      if (url.protocol !== 'data:' && url.origin !== origin) this.noted.push(`Request to another host: ${url.href}`);
    });
  }

  get faults(): string[] {
    return this.noted.filter((fault) => !this.allowed.some((pattern) => pattern.test(fault)));
  }

  /** Expects a console error. Chromium logs one for each refused request: `allow(/status of 409/)`. */
  allow(pattern: RegExp): void {
    this.allowed.push(pattern);
  }

  /** Waits until the page has a heading and nothing on it is loading or fading in. */
  async settled(): Promise<void> {
    await this.page.locator('h1').first().waitFor({ state: 'attached' });
    await this.page.locator('[aria-busy=true]').first().waitFor({ state: 'detached' });
    await this.page.evaluate(`Promise.allSettled(document.getAnimations()
      .filter((animation) => animation.effect.getComputedTiming().endTime < Infinity)
      .map((animation) => animation.finished)).then(() => {})`);
  }

  /** Fails on a serious or critical axe finding in the page as it stands. It takes about a second. */
  async checkAccessibility(): Promise<void> {
    await this.settled();
    const { AxeBuilder } = await import('@axe-core/playwright');
    // The pages have no frames, so axe needs no second tab to gather their findings.
    const axe = new AxeBuilder({ page: this.page }).setLegacyMode().options({ resultTypes: ['violations'] });
    const findings = (await axe.analyze()).violations
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .flatMap(({ id, nodes }) => nodes.slice(0, 3).map((node) => `${id}: ${node.html}\n${node.failureSummary}`));
    if (findings.length > 0) throw new Error(`Accessibility at ${this.page.url()}:\n${findings.join('\n')}`);
  }

  async show(view: Partial<View>): Promise<void> {
    await showView(this.page, { ...this.view, ...view });
  }

  /**
   * Where `PXCHAT_SCREENSHOTS` names a folder, writes the page as it stands, in several views, to NAME.png there.
   * Otherwise it does nothing, so tests can keep their calls.
   */
  async contactSheet(name: string, views = FOUR_VIEWS, maxHeight = 1600): Promise<void> {
    const folder = process.env.PXCHAT_SCREENSHOTS;
    if (!folder) return;
    await this.settled();
    await writeContactSheet(this.page, `${folder}/${name}.png`, views, maxHeight);
    await this.show({});
  }
}

export class Browser {
  private readonly tabs: Tab[] = [];

  constructor(private readonly chromium: Chromium) {}

  /** Opens a path of the server that `api` calls, signed in. */
  async open(api: Pick<Rest, 'url' | 'token'>, path: string, options: TabOptions = {}): Promise<Tab> {
    const { token = api.token, language = 'en', scheme = 'light', width = 1440 } = options;
    const context = await this.chromium.newContext({
      baseURL: api.url,
      locale: language === 'ja' ? 'ja-JP' : 'en-US',
      timezoneId: 'Asia/Tokyo',
      colorScheme: scheme,
      reducedMotion: 'reduce',
      viewport: { width, height: VIEW_HEIGHT },
    });
    context.setDefaultTimeout(DEADLINE_MS);
    const tab = new Tab(await context.newPage(), new URL(api.url).origin, { language, scheme, width });
    this.tabs.push(tab);
    if (token === null) tab.allow(/status of 401/);
    else await context.request.post('/api/session', { data: { token }, failOnStatusCode: true });
    await tab.page.goto(path);
    return tab;
  }

  /** For `afterEach`: closes the tabs, and fails if one of them had a fault. */
  async closeTabs(): Promise<void> {
    const tabs = this.tabs.splice(0);
    const faults = tabs.flatMap((tab) => tab.faults);
    await Promise.all(tabs.map(({ page }) => page.context().close()));
    if (faults.length > 0) throw new Error(faults.join('\n'));
  }

  close(): Promise<void> {
    return this.chromium.close();
  }
}

export async function startBrowser(): Promise<Browser> {
  // Loaded here, so that tests without a browser do not wait for it.
  const { chromium } = await import('playwright-core');
  return new Browser(await chromium.launch({ executablePath: process.env.CHROMIUM_PATH, args: FLAGS }));
}
