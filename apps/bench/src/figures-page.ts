import { Fault } from '@mien/faults';
import { readFile, writeFile } from 'node:fs/promises';
import { availableParallelism, cpus, totalmem } from 'node:os';
import { join } from 'node:path';
import { CHECKOUT } from './checkout';
import type { SuiteResult } from './suite';

const PAGE = join(CHECKOUT, 'docs/benchmarks.md');

/** Aligns the tables. Prettier is loaded only now, so that it weighs on no measurement. */
export async function tidy(markdown: string): Promise<string> {
  const { format, resolveConfig } = await import('prettier');
  return format(markdown, { ...(await resolveConfig(PAGE)), filepath: PAGE });
}

function machine(): string {
  const memory = `${Math.round(totalmem() / 2 ** 30)} GB`;
  return `${availableParallelism()} cores of ${cpus()[0]?.model}, ${memory}, Node ${process.versions.node}`;
}

/** The page before and after a suite's figures, which stand between two comments. */
export function aroundBlock(page: string, suite: string): [before: string, after: string] {
  const [opening, closing] = [`<!-- figures: ${suite} -->`, `<!-- end: ${suite} -->`];
  const [start, end] = [page.indexOf(opening), page.indexOf(closing)];
  if (start < 0 || end < start)
    throw new Fault('BAD_USER_INPUT', `${PAGE} needs "${opening}" and then "${closing}".`);
  return [page.slice(0, start + opening.length), page.slice(end)];
}

export function withFigures(page: string, suite: string, result: SuiteResult): string {
  const [before, after] = aroundBlock(page, suite);
  const missed = (result.missed ?? []).map((target) => `**Missed:** ${target}`);
  return [before, result.text, ...missed, `_Measured on ${machine()}._`, after].join('\n\n');
}

/** Refuses a suite that the page has no place for, before time is spent on it. */
export async function checkPlace(suite: string): Promise<void> {
  aroundBlock(await readFile(PAGE, 'utf8'), suite);
}

export async function writeFigures(suite: string, result: SuiteResult): Promise<void> {
  await writeFile(PAGE, await tidy(withFigures(await readFile(PAGE, 'utf8'), suite, result)));
}
