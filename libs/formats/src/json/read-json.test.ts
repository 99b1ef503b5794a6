import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { jsonLines, sourceOf } from './log-source.fixture';
import { readJson } from './read-json';

async function read(text: string, chunkSize?: number, inHaste = false) {
  const notices: string[] = [];
  const pieces = [];
  const options = {
    lists: ['history'],
    inHaste,
    onNotice: (notice: string) => void notices.push(notice),
  };
  for await (const batch of readJson(sourceOf(text, 'a.json', chunkSize), options))
    pieces.push(...batch);
  return { pieces, values: pieces.map(({ value }) => value), notices };
}

const record = fc.record({
  text: fc.string({ unit: 'grapheme' }),
  data: fc.jsonValue({ maxDepth: 2 }),
});
const records = fc.array(record, { minLength: 2, maxLength: 5 });
const chunkSize = fc.integer({ min: 1, max: 60 });
const LONG = `start${'é\n'.repeat(1_500_000)}end`;

describe('readJson', () => {
  it('gives the same values as lines, as an array or pretty-printed, in chunks of any size', () =>
    fc.assert(
      fc.asyncProperty(records, chunkSize, async (values, size) => {
        const lines = jsonLines(values);
        const windows = `\uFEFF${lines.replaceAll('\n', '\r\n\r\n')}`;
        for (const text of [
          lines,
          windows,
          JSON.stringify(values),
          JSON.stringify(values, null, 1),
        ]) {
          expect(JSON.stringify((await read(text, size)).values)).toBe(JSON.stringify(values));
        }
      }),
    ));

  it('hands over a list before its holder, with the line of each item', async () => {
    expect((await read('{"id": 1,\n"history": [\n{"a": [1]},\n2],\n"other": [3]}')).pieces).toEqual(
      [
        { value: { a: [1] }, line: 3, list: 'history' },
        { value: 2, line: 4, list: 'history' },
        { value: { id: 1, history: [], other: [3] }, line: 1 },
      ],
    );
  });

  it('gives in haste the values and lists that it gives slowly', () =>
    fc.assert(
      fc.asyncProperty(records, chunkSize, async (history, size) => {
        const text = `\uFEFF${JSON.stringify({ id: 1, history }, null, 1)}`;
        const unplaced = async (inHaste: boolean) =>
          JSON.stringify((await read(text, size, inHaste)).pieces.map(({ line, ...rest }) => rest));
        expect(await unplaced(true)).toBe(await unplaced(false));
      }),
    ));

  it('skips a last line that is cut anywhere, with a notice', () =>
    fc.assert(
      fc.asyncProperty(records, fc.nat(), async (values, cut) => {
        const last = JSON.stringify(values[0]);
        const result = await read(jsonLines(values) + last.slice(0, 1 + (cut % (last.length - 1))));
        expect(result.values).toHaveLength(values.length);
        expect(result.notices).toEqual([
          `a.json, line ${values.length + 1}: skipped the last line, which is cut off`,
        ]);
      }),
    ));

  it('refuses a document that is cut anywhere', () =>
    fc.assert(
      fc.asyncProperty(records, fc.nat(), fc.constantFrom(0, 2), async (history, cut, indent) => {
        const text = JSON.stringify({ history }, null, indent);
        await expect(read(text.slice(0, 1 + (cut % (text.length - 1))))).rejects.toThrow(
          /^a\.json, line \d+: the JSON document is cut off$/,
        );
      }),
    ));

  it.each([
    [' \n', 'a.json: the file is empty'],
    ['hello', 'a.json, line 1: not valid JSON'],
    ['{}\n{"a":\n{}\n', 'a.json, line 2: not valid JSON'],
    ['{}\n{"a":1,}\n', 'a.json, line 2: not valid JSON'],
    ['{}\nhello', 'a.json, line 2: not valid JSON'],
    ['{\n"a": 1\n"b": 2}', 'a.json, line 3: not valid JSON'],
  ])('refuses %j', async (text, message) => {
    await expect(read(text)).rejects.toMatchObject({
      code: 'BAD_USER_INPUT',
      message: expect.stringContaining(message),
    });
  });

  it('keeps the ends of a huge string, and goes on to the next line', async () => {
    const { values } = await read(jsonLines([{ text: LONG }, { next: true }]));
    const { text } = values[0] as { text: string };
    expect([text.slice(0, 5), text.slice(-3), text.length]).toEqual(['start', 'end', 131_072]);
    expect(values[1]).toEqual({ next: true });
  });

  it('skips a huge last line that is cut off', async () => {
    const { values, notices } = await read(jsonLines([{}, { text: LONG }]).slice(0, -9));
    expect([values.length, notices.length]).toEqual([1, 1]);
  });

  it('refuses one entry that would not fit in memory', async () => {
    await expect(read(`{"a":[${'0,'.repeat(2_200_000)}0]}`)).rejects.toMatchObject({
      code: 'LIMIT_EXCEEDED',
    });
  });
});
