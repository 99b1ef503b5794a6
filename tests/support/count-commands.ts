import { twins, type Api } from './api';
import type { TestServer } from './test-server';

/** The database commands that a query takes: the fewest of three runs, since jobs send some too. */
export async function countCommands(server: TestServer, api: Api, query: string): Promise<number> {
  const client = server.platform.store.connection.getClient();
  const counts = [];
  for (let run = 0; run < 3; run++) {
    let commands = 0;
    const count = ({ command }: any) =>
      (commands += Number(!Object.values(command).includes('jobs')));
    client.on('commandStarted', count);
    // On a cluster, calls go to each twin in turn.
    for (let left = twins.get(api.url)?.length ?? 1; left > 0; left--) await api.data(query);
    client.off('commandStarted', count);
    counts.push(commands);
  }
  return Math.min(...counts);
}
