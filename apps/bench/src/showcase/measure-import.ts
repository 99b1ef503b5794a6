import { join } from 'node:path';
import { writeLog } from '../commands/generated-log';
import { startMien } from '../mien-process';
import { withScratchFolder, withScratchServer, type ScratchServer } from '../scratch-server';
import { timed } from '../timing';

export interface ImportFigures {
  toolCalls: number;
  seconds: number;
  /** The peak, above that of the same command with a log of one short task. */
  cliAddedMb: number;
  /** The peak, above what the idle server held. */
  serverAddedMb: number;
}

async function importLog(
  { settings }: ScratchServer,
  path: string,
  toolCalls: number,
): Promise<{ peak: number; ms: number }> {
  const command = startMien(['import', path], settings);
  const { result, ms } = await timed(() => command.output);
  const [session] = result as { status: string; toolCalls?: number }[];
  if (session?.status !== 'imported' || session.toolCalls !== toolCalls) {
    throw new Error(`Importing ${toolCalls} calls gave ${JSON.stringify(result)}.`);
  }
  return { peak: (await command.ended).peak, ms };
}

/** Runs `mien import` on a generated log, against a server that has done nothing else. */
export function measureImport(bytes: number, medianOutput: number): Promise<ImportFigures> {
  return withScratchFolder((folder) =>
    withScratchServer(async (server) => {
      const [tinyLog, log] = [join(folder, 'tiny.jsonl'), join(folder, 'log.jsonl')];
      const tiny = await importLog(server, tinyLog, await writeLog(tinyLog, 1, 1));
      const toolCalls = await writeLog(log, bytes, medianOutput);
      const before = await server.memory();
      const { peak, ms } = await importLog(server, log, toolCalls);
      return {
        toolCalls,
        seconds: ms / 1000,
        cliAddedMb: peak - tiny.peak,
        serverAddedMb: (await server.memory()).peak - before.now,
      };
    }),
  );
}
