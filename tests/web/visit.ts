import { afterAll, afterEach, beforeAll, beforeEach, expect } from '@jest/globals';
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import type { Locator, Page } from 'playwright-core';
import type { Api } from '../support/api';
import { useBrowser, type Visitor } from '../support/browser';
import {
  startScriptedModelServer,
  type ScriptedModelServer,
} from '../support/scripted-model-server';
import { useServer, type TestServer } from '../support/test-server';

/** A new workspace and a new browser profile for each test. */
export interface Visit {
  server: TestServer;
  model: ScriptedModelServer;
  workspace: Api;
  visitor: Visitor;
  newVisitor(): Promise<Visitor>;
  /** The console errors that a test brings on by design. Any other fails it. */
  expectedErrors?: RegExp;
  /** A page that is signed in, by default with the workspace's admin key. */
  open(path: string, as?: Api): Promise<Page>;
}

export function useVisit(): Visit {
  const visit = {} as Visit;
  beforeAll(async () => void (visit.model = await startScriptedModelServer()));
  afterAll(() => visit.model.close());
  const server = useServer(() => ({
    OPENAI_BASE_URL: visit.model.baseUrl,
    MIEN_CHAT_MODEL: 'scripted',
  }));
  const { newVisitor } = useBrowser();

  beforeEach(async () => {
    visit.model.reset();
    visit.visitor = await newVisitor();
    visit.workspace = await server.newWorkspace();
    visit.expectedErrors = undefined;
  });

  afterEach(() => {
    const { urls, errors } = visit.visitor;
    const { host } = new URL(server.url);
    expect(urls.filter((url) => !/^(data|blob):/.test(url) && new URL(url).host !== host)).toEqual(
      [],
    );
    expect(errors.filter((error) => !visit.expectedErrors?.test(error))).toEqual([]);
  });

  async function open(path: string, as = visit.workspace) {
    const { createSignInCode } = await as.data('mutation { createSignInCode }');
    const page = await visit.visitor.context.newPage();
    await page.goto(`${server.url}${path}#code=${createSignInCode}`);
    await button(page, 'Sign out').waitFor();
    return page;
  }
  return Object.assign(visit, { server, newVisitor, open });
}

type Scope = Page | Locator;

export const button = (scope: Scope, name: string | RegExp) =>
  scope.getByRole('button', { name, exact: true });
export const link = (scope: Scope, name: string | RegExp) =>
  scope.getByRole('link', { name, exact: true });
export const region = (scope: Scope, name: string | RegExp) => scope.getByRole('region', { name });

/** Waits until a text is in view. */
export const sees = (scope: Scope, text: string | RegExp) =>
  scope.getByText(text).first().waitFor();
export const seesNo = (scope: Scope, text: string | RegExp) =>
  scope.getByText(text).first().waitFor({ state: 'detached' });

/** The last part of the page's path. */
export const idIn = (page: Page) => basename(new URL(page.url()).pathname);

const AXE = readFileSync('node_modules/axe-core/axe.min.js', 'utf8');

/** Axe finds nothing serious, and at a phone's width nothing sticks out of the page. */
export async function checkAccessible(page: Page) {
  await page.waitForFunction(() => !document.querySelector('.loading, [aria-busy=true]'));
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(AXE);
  const found = await page.evaluate(async () => {
    const { violations } = await (window as any).axe.run({
      resultTypes: ['violations'],
      preload: false,
    });
    return violations
      .filter(({ impact }: any) => impact === 'serious' || impact === 'critical')
      .map(({ id, nodes }: any) => `${id}: ${nodes[0].html}`);
  });
  expect(found).toEqual([]);

  const wide = page.viewportSize()!;
  await page.setViewportSize({ width: 360, height: 740 });
  await page.waitForFunction(() => document.documentElement.scrollWidth <= innerWidth);
  await page.setViewportSize(wide);
}

/** Drops files on the page, each given by its name and its content. */
export async function drop(page: Page, files: Record<string, string | Buffer>, on = 'main') {
  const listed = Object.entries(files).map(([name, content]) => ({
    name,
    bytes: [...Buffer.from(content)],
  }));
  const dataTransfer = await page.evaluateHandle((given) => {
    const transfer = new DataTransfer();
    for (const { name, bytes } of given)
      transfer.items.add(new File([new Uint8Array(bytes)], name));
    return transfer;
  }, listed);
  await page.dispatchEvent(on, 'drop', { dataTransfer });
}

export async function newTimeline(api: Api, input: object): Promise<string> {
  const { createCharacter } = await api.data(
    'mutation ($input: CreateCharacterInput!) { createCharacter(input: $input) { id } }',
    { input },
  );
  const { startTimeline } = await api.data(
    'mutation ($id: ID!) { startTimeline(characterId: $id, userId: "web") { id } }',
    createCharacter,
  );
  return startTimeline.id;
}

export async function readTimeline(api: Api, id: string, fields: string) {
  return (await api.data(`query ($id: ID!) { timeline(id: $id) { ${fields} } }`, { id })).timeline;
}
