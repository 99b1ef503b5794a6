import type { Client } from './client';
import { graphql, type ResultOf, type VariablesOf } from './graphql';

const IMPORT_CARD = graphql(`
  mutation ($input: ImportCardInput!) {
    importCard(input: $input) {
      kind
      format
      isNew
      warnings
      turnsDone
      turnsTotal
      character {
        id
        name
      }
      timeline {
        id
      }
    }
  }
`);

/** Imports a card, a lorebook or a chat. A long chat takes several calls, and the first has the warnings. */
export async function importCard(
  client: Client,
  input: VariablesOf<typeof IMPORT_CARD>['input'],
  onProgress?: (turnsDone: number, turnsTotal: number) => void,
): Promise<ResultOf<typeof IMPORT_CARD>['importCard']> {
  let done = (await client.request(IMPORT_CARD, { input })).importCard;
  const { warnings } = done;
  while (done.turnsDone < done.turnsTotal) {
    onProgress?.(done.turnsDone, done.turnsTotal);
    done = (await client.request(IMPORT_CARD, { input })).importCard;
  }
  return { ...done, warnings };
}
