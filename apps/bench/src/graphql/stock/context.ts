import { hashSecret } from '@mien/platform';
import type { CharacterRow, KeyRow, PackageRow, ShowcaseRow, Store } from '@mien/store';
import DataLoader from 'dataloader';
import { GraphQLError } from 'graphql';
import type { Model } from 'mongoose';

/** What is shown of a package. The rest is not read. */
export const PACKAGE_FIELDS = 'summary tags flags standing fadesAt publishedAt content.lens';

export interface Context {
  store: Store;
  key: KeyRow;
  characters: DataLoader<string, CharacterRow>;
  packages: DataLoader<string, PackageRow>;
  showcase: DataLoader<string, ShowcaseRow>;
}

function loaderOf<Row extends { _id: string }>(
  model: Model<Row>,
  fields = '',
): DataLoader<string, Row> {
  return new DataLoader(async (ids) => {
    const rows = await model.find({ _id: { $in: ids } } as object, fields);
    return ids.map((id) => rows.find(({ _id }) => _id === id) ?? new Error(`No row ${id}.`));
  });
}

export async function createContext(store: Store, authorization = ''): Promise<Context> {
  const key = await store.keys.model.findOne({
    hash: hashSecret(authorization.replace('Bearer ', '')),
  });
  if (!key) throw new GraphQLError('Unknown key.', { extensions: { http: { status: 401 } } });
  return {
    store,
    key,
    characters: loaderOf(store.characters.model),
    packages: loaderOf(store.packages.model, PACKAGE_FIELDS),
    showcase: loaderOf(store.showcase.model),
  };
}
