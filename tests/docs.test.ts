import { expect, test } from '@jest/globals';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ROOT } from './support/cli';

const read = (page: string) => readFileSync(join(ROOT, page), 'utf8');
const withoutCode = (page: string) => read(page).replace(/^```.*?^```/gms, '');

const MANUAL = readdirSync(`${ROOT}docs`, { recursive: true, encoding: 'utf8' })
  .filter((name) => name.endsWith('.md'))
  .map((name) => join('docs', name));
const PAGES = ['README.md', 'CHANGELOG.md', ...MANUAL];

function linksOf(page: string) {
  return [...withoutCode(page).matchAll(/\]\((?!\w+:)([^)#]*)(?:#([^)]+))?\)/g)].map(
    ([, path, anchor]) => ({ page, file: path ? join(dirname(page), path) : page, anchor }),
  );
}

/** As GitHub makes them. */
function anchorsOf(page: string) {
  return [...withoutCode(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading!
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );
}

test('every link leads to a file, and to a heading in it', () => {
  const links = PAGES.flatMap(linksOf);
  expect(links.length).toBeGreaterThan(100);
  expect(
    links.filter(
      ({ file, anchor }) =>
        !existsSync(join(ROOT, file)) || (anchor && !anchorsOf(file).includes(anchor)),
    ),
  ).toEqual([]);
});

test('the index lists every page', () => {
  const listed = linksOf('docs/README.md').map(({ file }) => file);
  expect(MANUAL.filter((page) => !listed.includes(page))).toEqual(['docs/README.md']);
});

test('every command and option that a page names exists', () => {
  const reference = read('docs/reference/cli.generated.md');
  const calls = PAGES.flatMap((page) =>
    [...read(page).matchAll(/(?<=^|[`(]|\| )mien (?:-q )?([a-z-]+)([^`\n#|)]*)/gm)].map(
      ([, command, rest]) => ({
        page,
        words: [`mien ${command}`, ...(rest!.match(/--[a-z-]+/g) ?? [])],
      }),
    ),
  );
  expect(calls.length).toBeGreaterThan(100);
  const isKnown = (word: string) =>
    word.endsWith('--help') || new RegExp(`${word}[ \`]`).test(reference);
  expect(calls.filter(({ words }) => !words.every(isKnown))).toEqual([]);
});

test('every setting that a page names is one that the code reads', () => {
  const reference = read('docs/reference/settings.generated.md');
  const named = new Set(PAGES.flatMap((page) => read(page).match(/\bMIEN_[A-Z_]*[A-Z]/g) ?? []));
  expect([...named].filter((name) => !reference.includes(`\`${name}\``))).toEqual([]);
});
