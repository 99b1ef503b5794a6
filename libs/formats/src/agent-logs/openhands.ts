import type { Entry } from '../json/entry';
import type { LogFormat, LogReader, TaskSession } from './log-format';
import { OpenHandsRun } from './openhands-run';

const SDK_EVENT = /^(SystemPrompt|Message|Action|Observation)Event$/;

/** A line of an evaluation's output.jsonl. Its `history` is null when the run never started. */
function isInstance(entry: Entry): boolean {
  return (
    'instance_id' in entry && 'history' in entry && ('test_result' in entry || 'error' in entry)
  );
}

function isEvent(entry: Entry): boolean {
  return (
    (typeof entry.action === 'string' && 'args' in entry) ||
    (typeof entry.observation === 'string' && 'extras' in entry) ||
    (typeof entry.kind === 'string' && SDK_EVENT.test(entry.kind) && 'source' in entry)
  );
}

function createReader(): LogReader {
  const sessions: TaskSession[] = [];
  let run = new OpenHandsRun();
  let awaitsInstance = false;

  return {
    read(entry, where, list) {
      if (list === undefined && ('history' in entry || 'trajectory' in entry)) {
        sessions.push(run.finish(entry));
        run = new OpenHandsRun();
      } else {
        awaitsInstance = list !== undefined;
        run.read(entry, where);
      }
    },
    // Events whose instance never came are from a last line that was cut off.
    finish: () => (run.isEmpty || awaitsInstance ? sessions : [...sessions, run.finish()]),
  };
}

export const openHands: LogFormat = {
  name: 'OpenHands',
  recognises: (entry) => isEvent(entry) || isInstance(entry),
  createReader,
};
