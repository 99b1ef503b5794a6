import {
  factsOf,
  flagNames,
  levelsOf,
  renderPriorBlock,
  writePackageFile,
  type Flag,
} from '@mien/lens';
import {
  ancestorsOf,
  browseShowcase,
  childrenOf,
  getMemory,
  getPackage,
  importPackage,
  listOwnPackages,
  parentOf,
  positionOf,
  publishPackage,
  speciesOf,
  trendOf,
  weightOf,
  wholePackage,
  withdrawPackage,
  type Caller,
  type ListedPackage,
  type MemoryRow,
  type PackageRow,
  type StoredSpecies,
} from '@mien/platform';
import {
  Arg,
  Args,
  Ctx,
  Extensions,
  FieldResolver,
  Float,
  ID,
  Int,
  Mutation,
  Query,
  Resolver,
  Root,
} from 'type-graphql';
import { PageArgs, toConnection, type Connection } from '../connection';
import { FlagEnum } from '../enums';
import { plainInput } from '../plain-input';
import {
  ArcPoint,
  ExperiencePackage,
  ExperiencePackageConnection,
  ShowcaseArgs,
} from '../types/experience-package';
import { FileArgs } from '../types/file-args';
import { Lens, lensView, type LensView } from '../types/lens';
import { Memory } from '../types/memory';
import { Position, Species } from '../types/species';

@Resolver(() => ExperiencePackage)
export class PackageResolver {
  @Query(() => ExperiencePackageConnection, {
    description: 'The published packages of every workspace.',
  })
  showcase(
    @Ctx() caller: Caller,
    @Args(() => ShowcaseArgs) args: ShowcaseArgs,
  ): Promise<Connection<ListedPackage>> {
    return toConnection(browseShowcase(caller, plainInput(args)));
  }

  @Query(() => ExperiencePackageConnection, {
    description: "The workspace's own, published or not, newest first.",
  })
  packages(
    @Ctx() caller: Caller,
    @Args(() => PageArgs) page: PageArgs,
  ): Promise<Connection<PackageRow>> {
    return toConnection(listOwnPackages(caller, page));
  }

  @Query(() => ExperiencePackage, {
    nullable: true,
    description: "A published one, or one of the workspace's own.",
  })
  package(@Ctx() caller: Caller, @Arg('id', () => ID) id: string): Promise<PackageRow | null> {
    return getPackage(caller, id);
  }

  @Mutation(() => ExperiencePackage, {
    description: 'Keeps the package of a file, unpublished. Repeating it changes nothing.',
  })
  importPackage(@Ctx() caller: Caller, @Args(() => FileArgs) file: FileArgs): Promise<PackageRow> {
    return importPackage(caller, file);
  }

  @Mutation(() => ExperiencePackage, {
    description: 'Shows all that is in its `file` to every workspace.',
  })
  publishPackage(
    @Ctx() caller: Caller,
    @Arg('id', () => ID) id: string,
    @Arg('summary', () => String, {
      nullable: true,
      description: 'Replaces the generated summary.',
    })
    summary?: string | null,
  ): Promise<PackageRow> {
    return publishPackage(caller, id, summary ?? undefined);
  }

  @Mutation(() => ExperiencePackage, {
    description: 'Takes it out of the showcase. Whoever wears its lens keeps it.',
  })
  withdrawPackage(@Ctx() caller: Caller, @Arg('id', () => ID) id: string): Promise<PackageRow> {
    return withdrawPackage(caller, id);
  }

  @FieldResolver(() => Lens)
  lens(@Root() row: ListedPackage): LensView {
    return lensView(row);
  }

  @FieldResolver(() => String, { description: 'Three lines: manifest, schema and data.' })
  async priorBlock(@Ctx() caller: Caller, @Root() row: ListedPackage): Promise<string> {
    return renderPriorBlock((await wholePackage(caller, row)).content.priorBlock);
  }

  @FieldResolver(() => [Memory], { description: 'Those of its links that this key may read.' })
  async linkedMemories(
    @Ctx() caller: Caller,
    @Root() { links }: ListedPackage,
  ): Promise<MemoryRow[]> {
    return (await Promise.all(links.map((id) => getMemory(caller, id)))).filter(
      (memory) => memory !== null,
    );
  }

  @FieldResolver(() => [FlagEnum])
  flags(@Root() row: ListedPackage): Flag[] {
    return flagNames(row.flags);
  }

  @FieldResolver(() => Float, {
    description: 'Its uses, decayed with time. 0 if it was never published.',
  })
  weight(@Ctx() caller: Caller, @Root() row: ListedPackage): number | Promise<number> {
    return weightOf(caller, row);
  }

  @FieldResolver(() => Float, {
    description: 'What its weight gains or loses in a week, at its recent rate of use.',
  })
  trend(@Ctx() caller: Caller, @Root() row: ListedPackage): number | Promise<number> {
    return trendOf(caller, row);
  }

  @FieldResolver(() => Boolean, {
    description: "Whether it is this workspace's, to publish or withdraw.",
  })
  own(@Ctx() { key }: Caller, @Root() { workspaceId }: ListedPackage): boolean {
    return workspaceId === key.workspaceId;
  }

  @FieldResolver(() => [ArcPoint], {
    description: "The Prior Block's arc, with the deltas summed.",
  })
  @Extensions({ typicalLength: 48 })
  async arc(@Ctx() caller: Caller, @Root() row: ListedPackage): Promise<ArcPoint[]> {
    return levelsOf((await wholePackage(caller, row)).content.priorBlock.arc);
  }

  @FieldResolver(() => [String], { description: 'The files that the Prior Block names.' })
  async hotPaths(@Ctx() caller: Caller, @Root() row: ListedPackage): Promise<string[]> {
    return factsOf((await wholePackage(caller, row)).content.priorBlock).hotPaths;
  }

  @FieldResolver(() => Species, {
    nullable: true,
    description: 'Null when no package of its profile is published.',
  })
  species(@Ctx() caller: Caller, @Root() row: ListedPackage): Promise<StoredSpecies | null> {
    return speciesOf(caller, row);
  }

  @FieldResolver(() => Position)
  position(@Ctx() caller: Caller, @Root() row: ListedPackage): Promise<Position> {
    return positionOf(caller, row);
  }

  @FieldResolver(() => ExperiencePackage, {
    nullable: true,
    description: "Null also when it is another workspace's and is not published.",
  })
  parent(@Ctx() caller: Caller, @Root() row: ListedPackage): Promise<PackageRow | null> {
    return parentOf(caller, row);
  }

  @FieldResolver(() => [ExperiencePackage], {
    description: 'Nearest first, as far back as this key may see.',
  })
  ancestors(
    @Ctx() caller: Caller,
    @Root() row: ListedPackage,
    @Arg('first', () => Int, { nullable: true }) first?: number | null,
  ): Promise<PackageRow[]> {
    return ancestorsOf(caller, row, { first });
  }

  @FieldResolver(() => ExperiencePackageConnection, {
    description: "The published ones and the workspace's own, newest first.",
  })
  children(
    @Ctx() caller: Caller,
    @Root() row: ListedPackage,
    @Args(() => PageArgs) page: PageArgs,
  ): Promise<Connection<PackageRow>> {
    return toConnection(childrenOf(caller, row, page));
  }

  @FieldResolver(() => String, { description: 'The text of a file that `importPackage` reads.' })
  async file(@Ctx() caller: Caller, @Root() row: ListedPackage): Promise<string> {
    return writePackageFile(await wholePackage(caller, row));
  }
}
