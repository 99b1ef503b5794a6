import type { Connection, mongo } from 'mongoose';
import { databaseOf } from '../collections';

/** A key that was revoked, a user who was erased or a memory that was forgotten. It holds no text. */
export interface RetractionRow {
  /** The key's hash, a digest of the user's id, or the memory's id. */
  _id: string;
  workspaceId: string;
  kind: 'key' | 'user' | 'memory';
  at: Date;
}

/** These are in no backup and outlast a restore, so that it brings none of them back. */
export function retractionRows(connection: Connection): mongo.Collection<RetractionRow> {
  return databaseOf(connection).collection<RetractionRow>('retractions');
}
