import { Fault, type TextFile } from '@mien/faults';
import { isEntry } from '../json/entry';
import { readJson } from '../json/read-json';
import { ConvoKitReader, isUtterance } from './convokit';
import type { Draft } from './draft';
import { JsonRowReader } from './json-rows';

/** Reads JSON Lines or a JSON document, whose first object tells whether it is ConvoKit's. */
export async function readJsonStory(
  { name, text }: TextFile,
  sideFiles: TextFile[],
): Promise<Draft> {
  const bytes = (): Uint8Array[] => [new TextEncoder().encode(text)];
  const notices: string[] = [];
  const onNotice = (notice: string): void => void notices.push(notice);
  let reader: ConvoKitReader | JsonRowReader | undefined;
  for await (const pieces of readJson({ name, bytes }, { lists: [], onNotice })) {
    for (const { value, line } of pieces) {
      if (!isEntry(value))
        throw new Fault('BAD_USER_INPUT', `${name}, line ${line}: expected a JSON object.`);
      reader ??= isUtterance(value) ? new ConvoKitReader(name, sideFiles) : new JsonRowReader(name);
      reader.read(value, line);
    }
  }
  const draft = (reader ?? new JsonRowReader(name)).finish();
  draft.notices.push(...notices);
  return draft;
}
