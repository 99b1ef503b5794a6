import { Fault } from '@mien/faults';
import mongoose, { type ClientSession, type Connection } from 'mongoose';
import { finishReplacing } from './archive/replace-all';
import { databaseOf, prepareCollections } from './collections';
import { migrate } from './migrations';
import { storySchema, type StoryRow } from './models/story';
import { sceneSchema, type SceneRow } from './models/scene';
import { evolutionSchema, type EvolutionRow } from './models/evolution';
import { answerSchema, type AnswerRow } from './models/answer';
import { cardSchema, type CardRow } from './models/card';
import { assetSchema, type AssetRow } from './models/asset';
import { chatSchema, type ChatRow } from './models/chat';
import { atlasSchema, type AtlasRow } from './models/atlas';
import { characterSchema, type CharacterRow } from './models/character';
import { erasureSchema, type ErasureRow } from './models/erasure';
import { keySchema, type KeyRow } from './models/key';
import { memorySchema, type MemoryRow } from './models/memory';
import { packageSchema, type PackageRow } from './models/package';
import { profileSchema, type ProfileRow } from './models/profile';
import { showcaseSchema, type ShowcaseRow } from './models/showcase';
import { stepSchema, type StepRow } from './models/step';
import { timelineSchema, type TimelineRow } from './models/timeline';
import { useSchema, type UseRow } from './models/use';
import { workspaceSchema, type WorkspaceRow } from './models/workspace';
import { createLookup, createTable, SETTLED, type Table } from './table';

export type Transaction = ClientSession;

export interface Store {
  connection: Connection;
  workspaces: Table<WorkspaceRow>;
  keys: Table<KeyRow> & { getByHash: Table<KeyRow>['get'] };
  profiles: Table<ProfileRow>;
  characters: Table<CharacterRow>;
  timelines: Table<TimelineRow>;
  steps: Table<StepRow>;
  memories: Table<MemoryRow>;
  erasures: Table<ErasureRow>;
  packages: Table<PackageRow>;
  uses: Table<UseRow>;
  showcase: Table<ShowcaseRow>;
  atlas: Table<AtlasRow>;
  stories: Table<StoryRow>;
  scenes: Table<SceneRow>;
  evolutions: Table<EvolutionRow>;
  answers: Table<AnswerRow>;
  cards: Table<CardRow>;
  assets: Table<AssetRow>;
  chats: Table<ChatRow>;
  /** All or nothing. `work` is run again from the start when it meets another writer. */
  transact<Result>(work: (session: Transaction) => Promise<Result>): Promise<Result>;
}

const DEFAULT_DATABASE = 'mien';

/** Connects, and refuses a server that has no transactions or change streams. Writes nothing. */
export async function connect(uri: string, options?: mongoose.ConnectOptions): Promise<Connection> {
  const connection = mongoose.createConnection();
  try {
    await connection.openUri(uri, {
      dbName: /^[^/]+\/\/[^/]+\/[^?]/.test(uri) ? undefined : DEFAULT_DATABASE,
      serverSelectionTimeoutMS: 10_000,
      writeConcern: { w: 'majority', journal: true },
      ignoreUndefined: true,
      ...options,
    });
    const hello = await connection.getClient().db().command({ hello: 1 });
    if (hello.setName || hello.msg === 'isdbgrid') return connection;
    throw new Error('it is a standalone server, and Mien needs a replica set or a sharded cluster');
  } catch (cause) {
    await connection.destroy();
    const reason = cause instanceof Error ? cause.message : String(cause);
    throw new Fault('UNAVAILABLE', `Cannot use the MongoDB server: ${reason}`, { cause });
  }
}

export async function openStore(uri: string, options?: mongoose.ConnectOptions): Promise<Store> {
  const connection = await connect(uri, options);
  const keys = connection.model('Key', keySchema);
  const store: Store = {
    connection,
    workspaces: createTable(connection.model('Workspace', workspaceSchema)),
    keys: { ...createTable(keys), getByHash: createLookup(keys, 'hash') },
    profiles: createTable(connection.model('Profile', profileSchema)),
    characters: createTable(connection.model('Character', characterSchema), { isHot: true }),
    timelines: createTable(connection.model('Timeline', timelineSchema), {
      isHot: true,
      ...SETTLED,
    }),
    steps: createTable(connection.model('Step', stepSchema)),
    memories: createTable(connection.model('Memory', memorySchema), { bulky: ['vectors'] }),
    erasures: createTable(connection.model('Erasure', erasureSchema)),
    packages: createTable(connection.model('Package', packageSchema), {
      bulky: ['vector', 'facets', 'traits', 'recording'],
      isHot: true,
    }),
    uses: createTable(connection.model('Use', useSchema)),
    showcase: createTable(connection.model('Showcase', showcaseSchema), SETTLED),
    atlas: createTable(connection.model('Atlas', atlasSchema)),
    stories: createTable(connection.model('Story', storySchema)),
    scenes: createTable(connection.model('Scene', sceneSchema)),
    evolutions: createTable(connection.model('Evolution', evolutionSchema)),
    answers: createTable(connection.model('Answer', answerSchema)),
    cards: createTable(connection.model('Card', cardSchema)),
    assets: createTable(connection.model('Asset', assetSchema)),
    chats: createTable(connection.model('Chat', chatSchema)),
    transact: (work) =>
      connection.getClient().withSession((session) => session.withTransaction(work)),
  };
  try {
    await finishReplacing(connection);
    await migrate(databaseOf(connection));
    await prepareCollections(connection);
  } catch (error) {
    await connection.destroy();
    throw error;
  }
  return store;
}
