import type { Connection, Model, mongo } from 'mongoose';
import { acrossFailover } from './database-fault';
import type { AnyRow } from './migrations';

export function databaseOf(connection: Connection): mongo.Db {
  return connection.getClient().db(connection.name);
}

/** Mien's models, by the names of their collections. */
export function modelsOf(connection: Connection): Map<string, Model<AnyRow>> {
  return new Map(Object.values(connection.models).map((model) => [model.collection.name, model]));
}

/**
 * What grows with the number of users is spread over the shards by timeline, so that a turn reads
 * each collection from one. The rest is small, and stays on the database's primary shard.
 */
const SHARD_KEYS: Record<string, object> = {
  timelines: { workspaceId: 1, _id: 'hashed' },
  steps: { workspaceId: 1, timelineId: 'hashed' },
  memories: { workspaceId: 1, timelineId: 'hashed' },
  chats: { workspaceId: 1, timelineId: 'hashed' },
};

/** It does nothing to a collection that is sharded so already. */
async function shard(database: mongo.Db, name: string, key: object): Promise<void> {
  await database.collection(name).createIndex(key as mongo.IndexSpecification);
  await database.admin().command({ shardCollection: `${database.databaseName}.${name}`, key });
}

/** Creates whatever is missing of Mien's collections, indexes and shard keys, with a prefix to their names. */
export async function prepareCollections(connection: Connection, prefix = ''): Promise<void> {
  const database = databaseOf(connection);
  const isSharded = (await database.command({ hello: 1 })).msg === 'isdbgrid';
  await Promise.all(
    [...modelsOf(connection)].map(async ([name, { schema }]) => {
      const indexes = schema
        .indexes()
        .map(([key, options]) => ({ ...options, key }) as mongo.IndexDescription);
      // Creating the index that every collection has also creates the collection.
      await acrossFailover(() =>
        database.collection(prefix + name).createIndexes([{ key: { _id: 1 } }, ...indexes]),
      );
      const key = SHARD_KEYS[name];
      if (isSharded && key) await shard(database, prefix + name, key);
    }),
  );
}
