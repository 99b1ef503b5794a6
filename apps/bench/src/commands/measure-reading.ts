import { AGENT_NAMES, isOutcomeReport, readAgentLog, type LogSource } from '@mien/formats';
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { LOG_SHAPES } from './generated-calls';
import { writeLog } from './generated-log';
import { takeTurns } from './take-turns';

/** Small logs are read again until about this much has been, so that their code is warm too. */
const BYTES_MEASURED = 50e6;
const LEAST_ROUNDS = 5;

export interface Reading {
  logs: string;
  megabytes: number;
  calls: number;
  parseMs: number;
  readMs: number;
}

interface Log extends LogSource {
  content: Buffer;
}

function load(name: string): Log {
  const content = readFileSync(name);
  return { name, content, bytes: () => [content] };
}

/** The least that any reader does. A document opens with a bracket on a line of its own. */
function parseAlone({ content }: Log): void {
  const text = content.toString();
  for (const json of /^[[{]\s*\n/.test(text) ? [text] : text.split('\n'))
    if (json) JSON.parse(json);
}

async function compare(name: string, logs: Log[]): Promise<Reading> {
  const bytes = logs.reduce((total, { content }) => total + content.length, 0);
  let calls = 0;
  const { parseMs, readMs } = await takeTurns(
    {
      parseMs: () => logs.forEach(parseAlone),
      async readMs() {
        calls = 0;
        for (const log of logs)
          for (const { toolCalls } of (await readAgentLog(log)).sessions) calls += toolCalls;
      },
    },
    Math.max(LEAST_ROUNDS, Math.ceil(BYTES_MEASURED / bytes)),
  );
  return { logs: name, megabytes: bytes / 1e6, calls, parseMs, readMs };
}

export async function* readGeneratedLogs(folder: string, bytes: number): AsyncGenerator<Reading> {
  const path = join(folder, 'generated');
  for (const agent of Object.keys(AGENT_NAMES) as (keyof typeof AGENT_NAMES)[]) {
    for (const [shape, medianOutput] of Object.entries(LOG_SHAPES)) {
      const calls = await writeLog(path, bytes, medianOutput, agent);
      const reading = await compare(`${AGENT_NAMES[agent]}, ${shape}`, [load(path)]);
      if (reading.calls !== calls) throw new Error(`${reading.logs}: not all calls were read.`);
      rmSync(path);
      yield reading;
    }
  }
}

/** The logs of a folder, those of each agent together. */
export async function* readRealLogs(folder: string): AsyncGenerator<Reading> {
  const byAgent = new Map<string, Log[]>();
  for (const name of readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort()) {
    const log = /\.(jsonl?|traj)$/i.test(name) && load(join(folder, name));
    if (!log || (await isOutcomeReport(log))) continue;
    const [session] = (await readAgentLog(log)).sessions;
    const agent = session ? AGENT_NAMES[session.agent] : '';
    byAgent.set(agent, [...(byAgent.get(agent) ?? []), log]);
  }
  for (const [agent, logs] of byAgent) yield compare(`${agent}, ${logs.length} real logs`, logs);
}
