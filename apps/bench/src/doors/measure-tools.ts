import type { ToolInput, ToolName } from '@mien/server/mcp';
import { createDice } from '../dice';
import { generatedConversation } from '../recall/generated-sentences';
import type { ScratchServer } from '../scratch-server';
import { generateSession } from '../showcase/generated-session';
import { searchSentences } from '../showcase/sentences';
import { timed } from '../timing';
import { postJson } from './post-json';

const EVENTS_PER_CALL = 20;
/** They load the indexes and warm the code, and are not timed. */
const FIRST_ROUNDS = 3;

interface Answer {
  result: {
    isError?: boolean;
    content: unknown;
    structuredContent: { packages: { id: string }[] };
  };
}

/** The milliseconds of each call, by tool. */
export type ToolTimes = Partial<Record<ToolName, number[]>>;

/** Each round is a working session that calls every tool, with words and events of its own. */
export async function measureTools(
  server: ScratchServer,
  { project, memoriesOf }: { project: string; memoriesOf: string },
  rounds: number,
): Promise<ToolTimes> {
  const dice = createDice(project);
  const tasks = searchSentences(2 * (FIRST_ROUNDS + rounds));
  const { turns, questions } = generatedConversation();
  const times: ToolTimes = {};

  for (let round = 0; round < FIRST_ROUNDS + rounds; round++) {
    const call = async <Name extends ToolName>(
      name: Name,
      input: Partial<ToolInput<Name>>,
    ): Promise<Answer['result']['structuredContent']> => {
      const params = { name, arguments: input };
      const body = { jsonrpc: '2.0', id: round, method: 'tools/call', params };
      const { result: answer, ms } = await timed(() =>
        postJson<Answer>(server, `/mcp?project=${project}`, body),
      );
      const { isError, content, structuredContent } = answer.result;
      if (isError) throw new Error(`${name}: ${JSON.stringify(content)}`);
      if (round >= FIRST_ROUNDS) times[name] = [...(times[name] ?? []), ms];
      return structuredContent;
    };
    const [task, query] = tasks.slice(2 * round);
    const events = generateSession(dice)
      .events.slice(0, EVENTS_PER_CALL)
      .map(({ kind, outcome, path }) => ({ kind, outcome, path }));

    await call('start_session', { task });
    await call('record_events', { events });
    await call('browse_showcase', { query });
    const [best, second] = (await call('recommend_lenses', { task })).packages;
    await call('swap_lens', { lens_id: second?.id });
    await call('load_package', { package_id: best?.id });
    await call('remember', { text: dice.pick(turns).text, timeline_id: memoriesOf });
    await call('recall', { query: dice.pick(questions).text, timeline_id: memoriesOf });
    await call('end_session', {});
  }
  return times;
}
