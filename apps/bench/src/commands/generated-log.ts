import type { RecordedSession } from '@mien/formats';
import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { createDice } from '../dice';
import { generateCalls } from './generated-calls';
import { ENTRIES } from './generated-entries';

/** Writes one session of at least `bytes`, and returns how many calls it has. */
export async function writeLog(
  path: string,
  bytes: number,
  medianOutput: number,
  agent: RecordedSession['agent'] = 'claude-code',
): Promise<number> {
  const isDocument = agent === 'swe-agent';
  let calls = 0;

  function* texts(): Generator<string> {
    let written = 0;
    if (isDocument) yield '{\n"trajectory": [\n';
    for (const call of generateCalls(createDice(medianOutput), medianOutput)) {
      if (written >= bytes && call.prompt) break;
      const lines = ENTRIES[agent](call).map((entry) =>
        JSON.stringify(entry, null, isDocument ? 2 : 0),
      );
      const text = `${isDocument && calls > 0 ? ',' : ''}${lines.join('\n')}\n`;
      written += Buffer.byteLength(text);
      calls += 1;
      yield text;
    }
    if (isDocument) yield '],\n"environment": "shop",\n"info": {}\n}\n';
  }

  await pipeline(texts, createWriteStream(path));
  return calls;
}
