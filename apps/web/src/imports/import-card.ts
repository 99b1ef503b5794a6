import { importCard, type Client } from '@mien/client';
import { readCardFile } from '@mien/formats';
import { base64Of } from '../ui/base64';
import { counted } from '../ui/words';
import type { Job, Outcome } from './outcome';

export async function importCardFile(
  client: Client,
  file: File,
  { userId, characterId }: Job,
  onProgress: (share: number) => void,
): Promise<Outcome> {
  const { kind } = await readCardFile({
    name: file.name,
    bytes: new Uint8Array(await file.arrayBuffer()),
  });
  if (kind === 'lorebook' && !characterId)
    throw new Error(
      'This is a lorebook. Open the character that it is for, and drop it on that page.',
    );
  const input = {
    name: file.name,
    base64: await base64Of(file),
    userId,
    characterId: kind === 'lorebook' || kind === 'chat' ? characterId : undefined,
    timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone,
  };
  const { format, isNew, warnings, turnsTotal, character, timeline } = await importCard(
    client,
    input,
    (done, total) => onProgress(done / total),
  );
  return {
    status: isNew ? 'imported' : 'unchanged',
    detail: `${format}: ${character.name}${turnsTotal > 0 ? `, ${counted(turnsTotal, 'turn')}` : ''}.`,
    href: timeline ? `/timelines/${timeline.id}` : `/characters/${character.id}`,
    notices: warnings,
  };
}
