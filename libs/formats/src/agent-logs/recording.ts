import { Fault } from '@mien/faults';
import { MAX_SESSION_EVENTS, type AgentEvent } from '@mien/lens';
import { busiestModel } from './busiest-model';
import { requiredText } from './fields';
import { locate, projectName, projectPath } from './project';
import { judge, type CallResult, type Intent } from './tool-call';

export interface RecordedSession {
  agent: 'claude-code' | 'codex' | 'swe-agent' | 'openhands';
  /** The model that did most of the work. */
  model: string | undefined;
  /** The name of the working directory or repository; never a home folder or an account. */
  project: string | undefined;
  /** The main thread only. `at` is on all of them, never decreasing, or on none. */
  events: AgentEvent[];
  toolCalls: number;
  failedCalls: number;
  /** Why the session is known to have ended badly. It quotes nothing from the log. */
  failure: string | undefined;
}

/** Where an entry stands in its file, and when it says it happened. */
export interface Moment {
  where: string;
  timestamp?: unknown;
}

export interface SessionFacts {
  root: string | undefined;
  repository?: string;
  failure?: string;
}

const MINUTE = 60_000;
/** Real logs write parallel and queued work a little out of order. */
const TOLERATED_DISORDER = 5 * MINUTE;
/** A call may be written after the result of a slow one that was started with it. */
const TOLERATED_RESULT_LEAD = 60 * MINUTE;
const MAX_PATH_LENGTH = 1024;
const PATHS_REMEMBERED = 10_000;
const ISO_TIME = /^\d{4}-\d\d-\d\d[T ][\d:.]+(?:Z|[+-]\d\d:?\d\d)?$/;
const ZONE = /(?:Z|[+-]\d\d:?\d\d)$/;

/** A time with no zone is read as UTC, so that the result is the same on every machine. */
function parseTime({ where, timestamp }: Moment): number | undefined {
  if (timestamp === undefined || timestamp === null) return undefined;
  const text = requiredText(timestamp, 'timestamp', where);
  const at = ISO_TIME.test(text) ? Date.parse(ZONE.test(text) ? text : `${text}Z`) : NaN;
  if (at >= 0) return at;
  throw new Fault('BAD_USER_INPUT', `${where}: the timestamp is not an ISO 8601 time after 1970`);
}

/** Sessions touch a few files many times. */
function remembering<Value>(compute: (key: string) => Value): (key: string) => Value {
  const known = new Map<string, Value>();
  return (key) => {
    if (known.has(key)) return known.get(key) as Value;
    const value = compute(key);
    if (known.size < PATHS_REMEMBERED) known.set(key, value);
    return value;
  };
}

/**
 * Turns one session's prompts, calls and results into events. A call's event stands where its
 * result came, as it would when reported live. A call with no result stays in place as `other`.
 */
export class Recording {
  /** A slot is emptied when its call's result comes later. Paths are raw until `finish`. */
  private readonly slots: (AgentEvent | undefined)[] = [];
  private size = 0;
  private readonly waiting = new Map<string, { slot: number; at?: number; intent: Intent }>();
  private readonly models = new Map<string, number>();

  private earliestNext = -Infinity;
  private toolCalls = 0;
  private failedCalls = 0;

  constructor(private readonly agent: RecordedSession['agent']) {}

  prompt(moment: Moment): void {
    this.add({ kind: 'prompt', outcome: 'ok' }, moment);
  }

  forgetPrompts(): void {
    for (const [slot, event] of this.slots.entries())
      if (event?.kind === 'prompt') this.vacate(slot);
  }

  call(id: string, intent: Intent, moment: Moment): void {
    const event: AgentEvent = { kind: 'other', outcome: 'ok' };
    this.add(event, moment);
    this.waiting.set(id, { slot: this.slots.length - 1, at: event.at, intent });
    this.toolCalls += 1;
  }

  /** The intent of a call that has had no result yet. */
  intentOf(id: string): Intent | undefined {
    return this.waiting.get(id)?.intent;
  }

  /** Ignored unless the call is waiting. `actual` replaces the intent that the call began with. */
  result(id: string, result: CallResult, moment: Moment, actual?: Intent): void {
    const call = this.waiting.get(id);
    if (!call) return;
    this.waiting.delete(id);
    this.vacate(call.slot);

    const intent = actual ?? call.intent;
    const { outcome, isFailedCall } = judge(intent, result);
    const event: AgentEvent = { kind: intent.kind, outcome };
    if (intent.path && intent.path.length <= MAX_PATH_LENGTH && !intent.path.includes('\n')) {
      // Joining makes a new string, where a slice would keep its whole command or patch alive.
      event.path = [intent.folder, intent.path].join('\n');
    }
    this.add(event, moment, call);
    if (isFailedCall) this.failedCalls += 1;
  }

  /** Credits a model with one turn of work. */
  credit(model: string | undefined): void {
    if (model) this.models.set(model, (this.models.get(model) ?? 0) + 1);
  }

  finish({ root, repository, failure }: SessionFacts): RecordedSession {
    const events = this.slots.filter((event) => event !== undefined);
    const show = remembering((place) => {
      const [folder = '', path = ''] = place.split('\n');
      return projectPath(locate(path, folder || undefined), root);
    });
    let clock = events.find(({ at }) => at !== undefined)?.at;
    for (const event of events) {
      if (clock !== undefined) event.at = clock = Math.max(clock, event.at ?? clock);
      if (event.path !== undefined) event.path = show(event.path);
      if ('path' in event && event.path === undefined) delete event.path;
    }

    return {
      agent: this.agent,
      model: busiestModel(this.models),
      project: projectName(repository) ?? projectName(root),
      events,
      toolCalls: this.toolCalls,
      failedCalls: this.failedCalls,
      failure,
    };
  }

  /** A result's time is checked against its own `call` only. */
  private add(event: AgentEvent, moment: Moment, call?: { at?: number }): void {
    if (this.size >= MAX_SESSION_EVENTS) {
      const limit = MAX_SESSION_EVENTS.toLocaleString('en');
      throw new Fault(
        'LIMIT_EXCEEDED',
        `${moment.where}: a session may have ${limit} events at most`,
      );
    }
    const at = parseTime(moment);
    if (at !== undefined) {
      if (at < (call ? (call.at ?? at) - TOLERATED_DISORDER : this.earliestNext)) {
        throw new Fault(
          'BAD_USER_INPUT',
          `${moment.where}: time runs backwards, to ${moment.timestamp}`,
        );
      }
      event.at = at;
      const tolerance = call ? TOLERATED_RESULT_LEAD : TOLERATED_DISORDER;
      this.earliestNext = Math.max(this.earliestNext, at - tolerance);
    }
    this.slots.push(event);
    this.size += 1;
  }

  private vacate(slot: number): void {
    this.slots[slot] = undefined;
    this.size -= 1;
  }
}
