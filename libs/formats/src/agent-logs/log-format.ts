import type { Entry } from '../json/entry';
import type { RecordedSession } from './recording';

export interface TaskSession {
  session: RecordedSession;
  /** The benchmark task, by which an outcome report may be keyed. */
  instanceId?: string;
  /** The user's first prompt. */
  prompt?: string;
  /** The folder in which the session started, for an agent that runs on the user's machine. */
  root?: string;
}

export interface LogReader {
  /** `list` is the key of the list that held the entry; `where` names its file and line. */
  read: (entry: Entry, where: string, list: string | undefined) => void;
  finish: () => TaskSession[];
}

export interface LogFormat {
  name: string;
  /** Whether only this agent writes such an entry. */
  recognises: (entry: Entry, list: string | undefined) => boolean;
  createReader: () => LogReader;
}
