import { isEntry, scalarText, textAt, valueAt, type Entry } from '../json/entry';
import { contentText } from './content-text';
import type { TaskSession } from './log-format';
import { openHandsIntent, openHandsResult } from './openhands-call';
import { UNRESOLVED } from './outcome';
import { Recording, type Moment } from './recording';

/** Actions that steer the conversation and use no tool. */
const NOT_A_CALL =
  /^(message|system|null|recall|change_agent_state|condensation\w*|initialize|start)$/;
/** What evaluation harnesses answer in the user's name. */
const AUTOMATIC_REPLY = /^Please continue working on the task on whatever approach/;
const UPLOADED_FOLDER = /<uploaded_files>\s*(\/\S+)/;
const DEFAULT_ROOT = '/workspace';

function describeError(error: string): string {
  if (/maximum iteration/i.test(error)) return 'the run reached its iteration limit';
  if (/budget/i.test(error)) return 'the run reached its cost limit';
  return /stuck/i.test(error) ? 'the agent was stuck in a loop' : 'the run ended in an error';
}

function evaluationFailure(instance: Entry): string | undefined {
  if (instance.error) return describeError(contentText(instance.error));
  const reports = [instance.report, valueAt(instance, 'test_result', 'report')];
  if (reports.some((report) => valueAt(report, 'resolved') === false)) return UNRESOLVED;
  return textAt(instance, 'test_result', 'git_patch') === '' ? 'the run made no patch' : undefined;
}

/** One OpenHands run, from classic events (`action`, `observation`) or the SDK's (`kind`). */
export class OpenHandsRun {
  private readonly recording = new Recording('openhands');
  private root: string | undefined;
  private cwd: string | undefined;
  private failure: string | undefined;
  private prompt: string | undefined;
  private events = 0;
  private lastCall = '';
  private isDelegating = false;

  get isEmpty(): boolean {
    return this.events === 0;
  }

  read(entry: Entry, line: string): void {
    const where = `${line}: event ${(this.events += 1)}`;
    const moment = { where, timestamp: entry.timestamp };
    if (typeof entry.kind === 'string') this.readSdkEvent(entry, moment);
    else if (typeof entry.observation === 'string') this.readObservation(entry, moment);
    else if (!this.isDelegating) this.readAction(entry, scalarText(entry.id) || where, moment);
  }

  /** `instance` is the line of an evaluation's output that held the events. */
  finish(instance: Entry = {}): TaskSession {
    this.recording.credit(textAt(instance, 'metadata', 'llm_config', 'model'));
    this.recording.credit(textAt(instance, 'metadata', 'llm', 'model'));
    const session = this.recording.finish({
      root: this.root ?? DEFAULT_ROOT,
      repository: textAt(instance, 'instance', 'repo'),
      failure: evaluationFailure(instance) ?? this.failure,
    });
    return { session, instanceId: textAt(instance, 'instance_id'), prompt: this.prompt };
  }

  private readPrompt(text: string, moment: Moment): void {
    this.root ??= UPLOADED_FOLDER.exec(text)?.[1];
    if (AUTOMATIC_REPLY.test(text)) return;
    this.recording.prompt(moment);
    this.prompt ||= text;
  }

  private call(id: string, name: string, input: unknown, moment: Moment): void {
    this.lastCall = id;
    this.failure = name === 'reject' ? 'the agent gave up' : undefined;
    this.recording.call(id, openHandsIntent(name, input, this.cwd), moment);
  }

  private answer(
    id: string,
    type: string,
    content: unknown,
    details: unknown,
    moment: Moment,
  ): void {
    const known = isEntry(details) ? details : {};
    this.recording.result(id, openHandsResult(type, content, known), moment);
    this.cwd = textAt(known, 'metadata', 'working_dir') || this.cwd;
    this.root ??= textAt(known, 'repo_directory') || this.cwd;
  }

  private readAction(entry: Entry, id: string, moment: Moment): void {
    const name = textAt(entry, 'action') ?? 'null';
    const { source } = entry;
    if (source === 'user' && name === 'message') {
      this.readPrompt(textAt(entry, 'args', 'content') ?? '', moment);
    } else if (source !== 'user' && source !== 'environment' && !NOT_A_CALL.test(name)) {
      this.call(id, name, entry.args, moment);
      this.recording.credit(textAt(entry, 'tool_call_metadata', 'model_response', 'model'));
      this.isDelegating = name === 'delegate';
    }
  }

  /** A delegate's own events lie between the `delegate` action and its observation. */
  private readObservation(entry: Entry, moment: Moment): void {
    const cause = scalarText(entry.cause);
    const type = String(entry.observation);
    const endsDelegation = type === 'delegate' || (cause !== '' && cause === this.lastCall);
    if (this.isDelegating && !endsDelegation) return;
    this.isDelegating = false;

    if (type === 'agent_state_changed' && textAt(entry, 'extras', 'agent_state') === 'error') {
      this.failure = describeError(textAt(entry, 'extras', 'reason') ?? '');
    }
    // The earliest versions have no ids: there an observation answers the action before it.
    const answersLast =
      type === 'delegate' || (entry.id === undefined && entry.cause === undefined);
    this.answer(answersLast ? this.lastCall : cause, type, entry.content, entry.extras, moment);
  }

  private readSdkEvent(entry: Entry, moment: Moment): void {
    const { kind, observation } = entry;
    const id = textAt(entry, 'tool_call_id');
    if (kind === 'MessageEvent' && entry.source === 'user') {
      this.readPrompt(contentText(valueAt(entry, 'llm_message', 'content')), moment);
    } else if (kind === 'ActionEvent') {
      this.call(id ?? moment.where, textAt(entry, 'tool_name') ?? '', entry.action, moment);
    } else if (kind === 'ConversationErrorEvent') {
      this.failure = describeError(textAt(entry, 'detail') ?? '');
    } else if (id !== undefined) {
      const content = valueAt(observation, 'content') ?? valueAt(observation, 'output');
      this.answer(id, String(kind), content, observation, moment);
    }
  }
}
