import { Fault } from '@mien/faults';
import mongoose from 'mongoose';
import { setTimeout as sleep } from 'node:timers/promises';

const { MongoBulkWriteError, MongoError, MongoNetworkError, MongoServerSelectionError } =
  mongoose.mongo;

/** For a moment, the driver may still choose the member that has stepped down. */
const RETRY_PAUSES_MS = [100, 500, 2000];

const OUT_OF_DISK_SPACE = 14031;

/** The server's codes for shutting down, stepping down, or being out of reach of another member. */
const IN_TRANSITION = [6, 7, 89, 91, 133, 189, 262, 9001, 10107, 11600, 11602, 13435, 13436];

function isOutage(error: unknown): boolean {
  // The driver passes on, unwrapped, the error of writing to a socket that has just closed.
  if (!(error instanceof MongoError))
    return (error as NodeJS.ErrnoException | null)?.code === 'EPIPE';
  // A bulk write wraps a lost connection in an error of its own, which has no code from the server.
  if (error instanceof MongoBulkWriteError && !error.code) return true;
  return (
    error instanceof MongoNetworkError ||
    error instanceof MongoServerSelectionError ||
    IN_TRANSITION.includes(Number(error.code))
  );
}

/** The fault for an error that says the database is away or full, as opposed to a bug. */
export function databaseFault(cause: unknown): Fault | undefined {
  if (cause instanceof MongoError && cause.code === OUT_OF_DISK_SPACE)
    return new Fault('UNAVAILABLE', "The database's disk is full.", { cause });
  const message = 'The database does not answer. A write may or may not have been made; try again.';
  return isOutage(cause) ? new Fault('UNAVAILABLE', message, { cause }) : undefined;
}

/**
 * Runs work again when a failover cuts it short, so it must be safe to repeat. The driver does this
 * by itself, except for writes to many rows outside a transaction and for changes of indexes.
 */
export async function acrossFailover<Result>(work: () => Promise<Result>): Promise<Result> {
  for (const pauseMs of RETRY_PAUSES_MS) {
    try {
      return await work();
    } catch (error) {
      if (!isOutage(error) || error instanceof MongoServerSelectionError) throw error;
      await sleep(pauseMs);
    }
  }
  return work();
}
