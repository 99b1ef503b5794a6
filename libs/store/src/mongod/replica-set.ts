import { Fault } from '@mien/faults';
import type { mongo } from 'mongoose';
import type { MongodProcess } from './mongod-process';
import { poll } from './poll';

export const REPLICA_SET = 'mien';
const USER = 'mien';
const DATABASE = 'mien';
/** Replaying the oplog after a crash comes before the election, and can be slow. */
const PRIMARY_PATIENCE_MS = 10 * 60_000;

export function connectionUri(address: string, password: string): string {
  const options = 'authSource=admin&directConnection=true';
  return `mongodb://${USER}:${encodeURIComponent(password)}@${address}/${DATABASE}?${options}`;
}

/** Signs in as a member of the replica set does, with the keyfile, which needs no stored user. */
export async function asMember(
  mongod: MongodProcess,
  key: string,
  work: (client: mongo.MongoClient) => Promise<void>,
): Promise<void> {
  // Loaded late, so that mongod is launched the sooner.
  const { default: mongoose } = await import('mongoose');
  const client = new mongoose.mongo.MongoClient(`mongodb://${mongod.address}`, {
    auth: { username: '__system', password: key },
    authSource: 'local',
    directConnection: true,
  });
  try {
    const reason = await Promise.race([client.connect().then(work), mongod.ended]);
    if (reason) throw new Fault('UNAVAILABLE', reason);
  } catch (error) {
    if (!(error instanceof mongoose.mongo.MongoError)) throw error;
    const message = `MongoDB did not become ready: ${error.message}. Its log is ${mongod.log}.`;
    throw new Fault('UNAVAILABLE', message, { cause: error });
  } finally {
    await client.close();
  }
}

function configuration(client: mongo.MongoClient): mongo.Collection {
  return client.db('local').collection('system.replset');
}

/** The member's address in the stored configuration; none before the set is initiated. */
export async function readAddress(client: mongo.MongoClient): Promise<string | undefined> {
  return (await configuration(client).findOne())?.members[0].host;
}

export async function initiate(client: mongo.MongoClient, address: string): Promise<void> {
  await client
    .db('admin')
    .command({ replSetInitiate: { _id: REPLICA_SET, members: [{ _id: 0, host: address }] } });
}

/**
 * Changes the member's address in the stored configuration, on a mongod started as a standalone.
 * Started as a member, it would first call whoever has the old port now, and wait for an answer.
 */
export async function readdress(client: mongo.MongoClient, address: string): Promise<void> {
  await configuration(client).updateOne(
    {},
    { $set: { 'members.0.host': address } },
    { writeConcern: { journal: true } },
  );
}

export async function awaitPrimary(client: mongo.MongoClient): Promise<void> {
  const isPrimary = async (): Promise<boolean> =>
    (await client.db('admin').command({ hello: 1 })).isWritablePrimary;
  if (await poll(isPrimary, PRIMARY_PATIENCE_MS)) return;
  throw new Fault('UNAVAILABLE', 'MongoDB started, but did not come to take writes.');
}

/** Setting the password on every start means that a lost password file locks nobody out. */
export async function ensureUser(client: mongo.MongoClient, password: string): Promise<void> {
  const admin = client.db('admin');
  const { users } = await admin.command({ usersInfo: USER });
  await admin.command({
    [users.length === 0 ? 'createUser' : 'updateUser']: USER,
    pwd: password,
    roles: ['root'],
    mechanisms: ['SCRAM-SHA-256'],
    writeConcern: { w: 'majority' },
  });
}

export async function readDataSeries(client: mongo.MongoClient): Promise<string> {
  const { featureCompatibilityVersion } = await client
    .db('admin')
    .command({ getParameter: 1, featureCompatibilityVersion: 1 });
  return featureCompatibilityVersion.version;
}
