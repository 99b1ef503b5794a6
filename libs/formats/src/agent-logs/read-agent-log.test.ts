import { describe, expect, it } from '@jest/globals';
import { MAX_SESSION_EVENTS } from '@mien/lens';
import { jsonLines, sourceOf } from '../json/log-source.fixture';
import { isOutcomeReport } from './outcome-report';
import { readAgentLog } from './read-agent-log';

const json = (value: unknown, name: string) => sourceOf(JSON.stringify(value, null, 2), name);
const trajectory = json(
  { trajectory: [{ action: 'ls', observation: 'a' }], info: {} },
  'runs/shop-1.traj',
);
const prompt = { type: 'user', message: { content: 'Go' } };

describe('readAgentLog', () => {
  it.each([
    [
      [{ name: 'shop', version: '1' }],
      'line 1: not a log of Claude Code, Codex, SWE-agent or OpenHands',
    ],
    [[[1, 2]], 'line 1: not a log of'],
    [[{ history: [{ role: 'user' }] }], 'line 1: not a log of'],
    [[prompt, null], 'line 2: expected a JSON object'],
    [[prompt, { record_type: 'state' }], 'line 2: an entry of Codex in a log of Claude Code'],
  ])('refuses %j', async (entries, message) => {
    await expect(readAgentLog(sourceOf(jsonLines(entries)))).rejects.toMatchObject({
      code: 'BAD_USER_INPUT',
      message: expect.stringContaining(`run.jsonl, ${message}`),
    });
  });

  it('names the line of a fault inside a document', async () => {
    const steps = [{ action: 'ls', observation: 'a' }, { observation: 'b' }];
    await expect(readAgentLog(json({ trajectory: steps }, 'a.traj'))).rejects.toThrow(
      'a.traj, line 7: step 2: action: is missing',
    );
  });

  it('refuses the first event past the limit', async () => {
    await expect(
      readAgentLog(sourceOf(jsonLines([prompt]).repeat(MAX_SESSION_EVENTS + 9))),
    ).rejects.toMatchObject({
      code: 'LIMIT_EXCEEDED',
      message: expect.stringContaining(`line ${MAX_SESSION_EVENTS + 1}:`),
    });
  });

  it("says that a subagent's log has no main thread", async () => {
    const { notices } = await readAgentLog(sourceOf(jsonLines([{ ...prompt, isSidechain: true }])));
    expect(notices).toEqual(['run.jsonl: has no prompts or tool calls on its main thread']);
  });

  it.each([
    [{ resolved: false }, true, 0],
    [{ resolved: true }, false, 0],
    [{ 'shop-2': { resolved: true }, 'shop-1': { resolved: false } }, true, 0],
    [{ renamed: { resolved: false } }, true, 0],
    [{ resolved_ids: [], unresolved_ids: ['shop-1'] }, true, 0],
    [{ 'shop-2': { resolved: false }, 'shop-3': { resolved: false } }, false, 1],
  ])('applies the report %j', async (results, failed, noticeCount) => {
    const report = json(results, 'shop-1.report.json');
    const { sessions, notices } = await readAgentLog(trajectory, report);
    expect([sessions[0]?.failure !== undefined, notices.length]).toEqual([failed, noticeCount]);
    expect(await isOutcomeReport(report)).toBe(true);
  });

  it('takes nothing else for a report', async () => {
    for (const source of [trajectory, json({}, 'a'), sourceOf(''), sourceOf(jsonLines([prompt]))]) {
      expect(await isOutcomeReport(source)).toBe(false);
    }
    await expect(readAgentLog(trajectory, json({ resolved: 'no' }, 'r.json'))).rejects.toThrow(
      'r.json: not an outcome report',
    );
  });
});
