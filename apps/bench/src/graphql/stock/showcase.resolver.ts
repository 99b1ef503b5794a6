import { facetsOfFilter, flagNames, showcaseTime, weightAt } from '@mien/lens';
import { nextRevision, readCursor, writeCursor } from '@mien/platform';
import { SHOWCASE_ID, type PackageRow } from '@mien/store';
import {
  Arg,
  Ctx,
  FieldResolver,
  Float,
  ID,
  Int,
  Mutation,
  Query,
  Resolver,
  Root,
} from 'type-graphql';
import { PACKAGE_FIELDS, type Context } from './context';
import {
  ExperiencePackage,
  ExperiencePackageConnection,
  Flag,
  Lens,
  ShowcaseFilter,
  ShowcaseOrder,
} from './types';

export function lensOf({ _id, content }: PackageRow): Lens {
  return { id: _id, ...content.lens };
}

@Resolver(() => ExperiencePackage)
export class ShowcaseResolver {
  @Query(() => ExperiencePackageConnection)
  async showcase(
    @Ctx() { store }: Context,
    @Arg('filter', () => ShowcaseFilter, { nullable: true }) filter: ShowcaseFilter,
    @Arg('orderBy', () => ShowcaseOrder, { nullable: true }) order: string,
    @Arg('first', () => Int) first: number,
    @Arg('after', () => String, { nullable: true }) after?: string,
  ): Promise<ExperiencePackageConnection> {
    const by = order === 'newest' ? 'publishedAt' : 'fadesAt';
    const facets = facetsOfFilter(filter);
    const query = store.packages.model.find({ status: 'published' }, PACKAGE_FIELDS);
    if (facets.length > 0) query.all('facets', facets);
    if (after) {
      const { value, id } = readCursor(by, after);
      query.lte(by, value).nor([{ [by]: value, _id: { $gte: id } }]);
    }
    const rows = await query.sort({ [by]: -1, _id: -1 }).limit(first + 1);
    const nodes = rows.slice(0, first);
    const last = nodes.at(-1);
    const endCursor = last && writeCursor(by, Number(last[by]), last._id);
    return { nodes, pageInfo: { hasNextPage: rows.length > first, endCursor } };
  }

  @Mutation(() => ExperiencePackage)
  withdrawPackage(
    @Ctx() { store, key }: Context,
    @Arg('id', () => ID) id: string,
  ): Promise<PackageRow> {
    return store.transact(async (session) =>
      store.packages.model
        .findOneAndUpdate(
          { _id: id, workspaceId: key.workspaceId },
          {
            $set: { status: 'withdrawn', revision: await nextRevision(store, session) },
            $unset: { facets: 1, traits: 1, expiresAt: 1, vector: 1, embedder: 1 },
          },
          { session, projection: PACKAGE_FIELDS, returnDocument: 'after' },
        )
        .orFail(),
    );
  }

  @FieldResolver(() => Lens)
  lens(@Root() row: PackageRow): Lens {
    return lensOf(row);
  }

  @FieldResolver(() => [Flag])
  flags(@Root() row: PackageRow): string[] {
    return flagNames(row.flags);
  }

  @FieldResolver(() => Float)
  async weight(@Ctx() { showcase }: Context, @Root() { standing }: PackageRow): Promise<number> {
    const time = showcaseTime(await showcase.load(SHOWCASE_ID), Date.now());
    return standing ? weightAt(standing, time) : 0;
  }
}
