import { graphql } from '@mien/client';
import { Fault } from '@mien/faults';
import { writeFile } from 'node:fs/promises';
import { extname } from 'node:path';
import { getTimeline } from '../chat/find-timeline';
import { connect } from '../connect';
import { findCharacter } from '../find-character';
import { tell, type Report } from '../report';

const EXPORT_CARD = graphql(`
  query ($characterId: ID, $timelineId: ID, $atStep: Int, $format: CardFormat!) {
    exportCard(
      characterId: $characterId
      timelineId: $timelineId
      atStep: $atStep
      format: $format
    ) {
      base64
      warnings
    }
  }
`);

const FORMATS = ['JSON', 'PNG', 'CHARX'] as const;

export async function exportCard(
  wanted: string,
  file: string,
  { at, force }: { at?: number; force?: boolean },
): Promise<Report> {
  const format = FORMATS.find((name) => `.${name}` === extname(file).toUpperCase());
  if (!format)
    throw new Fault('BAD_USER_INPUT', `${file}: the name must end in .png, .charx or .json.`);
  const client = connect();
  const source = (await getTimeline(client, wanted))
    ? { timelineId: wanted }
    : { characterId: (await findCharacter(client, wanted)).id };
  const { base64, warnings } = (
    await client.request(EXPORT_CARD, { ...source, atStep: at, format })
  ).exportCard;
  await writeFile(file, base64, { encoding: 'base64', flag: force ? 'w' : 'wx' }).catch(
    (error: NodeJS.ErrnoException) => {
      if (error.code !== 'EEXIST') throw error;
      throw new Fault('CONFLICT', `${file} exists. --force writes over it.`);
    },
  );
  warnings.forEach(tell);
  return { json: { file, ...source, warnings }, text: `Wrote ${file}.` };
}
