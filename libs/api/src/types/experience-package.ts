import type { AgentState, Axis, Flag } from '@mien/lens';
import type { PackageStatus, ShowcaseOrder } from '@mien/platform';
import { GraphQLDateTime } from 'graphql-scalars';
import { ArgsType, Field, Float, ID, InputType, ObjectType } from 'type-graphql';
import { connectionType, PageArgs } from '../connection';
import { AgentStateEnum, AxisEnum, FlagEnum, OrderEnum, StatusEnum } from '../enums';
import { AxisValues } from './receptor';
import { Stored } from './stored';

@ObjectType({
  description: 'A lens, the Prior Block of its session, and a summary.',
  simpleResolvers: true,
})
export class ExperiencePackage extends Stored {
  @Field(() => String) summary!: string;
  @Field(() => [String]) tags!: string[];
  @Field(() => [ID], { description: 'The memories that the session used. An id grants no access.' })
  links!: string[];
  @Field(() => StatusEnum) status!: PackageStatus;
  @Field(() => Boolean, {
    description: 'Whether it ships with Mien and comes from a scripted session.',
  })
  example!: boolean;
  @Field(() => GraphQLDateTime, { nullable: true, description: 'When it was first published.' })
  publishedAt?: Date;
}

@ObjectType({ description: "A turning point of a package's session.", simpleResolvers: true })
export class ArcPoint {
  @Field(() => Float) elapsedMs!: number;
  @Field(() => AgentStateEnum) agentState!: AgentState;
  @Field(() => Float, { description: 'Of the strongest signal.' }) intensity!: number;
  @Field(() => AxisValues) emotion!: AxisValues;
}

@ObjectType()
class ExperiencePackageEdge {
  @Field(() => String) cursor!: string;
  @Field(() => ExperiencePackage) node!: ExperiencePackage;
  @Field(() => Float, { nullable: true, description: 'The cosine, with `search` or `similarTo`.' })
  similarity?: number;
}

export const ExperiencePackageConnection = connectionType(
  'ExperiencePackage',
  () => ExperiencePackage,
  ExperiencePackageEdge,
);

@InputType({ description: 'A package must meet every part given, and have every item of a list.' })
export class ShowcaseFilter {
  @Field(() => String, { nullable: true }) profileHash?: string;
  @Field(() => String, { nullable: true }) model?: string;
  @Field(() => [String], { nullable: true }) tags?: string[];
  @Field(() => [String], { nullable: true }) techStack?: string[];
  @Field(() => [String], { nullable: true }) domain?: string[];
  @Field(() => [FlagEnum], { nullable: true }) flags?: Flag[];
  @Field(() => AxisEnum, { nullable: true }) dominantAxis?: Axis;
  @Field(() => AgentStateEnum, { nullable: true }) dominantState?: AgentState;
  @Field(() => Boolean, { nullable: true }) example?: boolean;
  @Field(() => ID, { nullable: true }) speciesId?: string;
}

@ArgsType()
export class ShowcaseArgs extends PageArgs {
  @Field(() => ShowcaseFilter, { nullable: true }) filter?: ShowcaseFilter;
  @Field(() => String, {
    nullable: true,
    description: 'Orders by closeness in meaning to this sentence.',
  })
  search?: string;
  @Field(() => ID, { nullable: true, description: 'Orders by likeness in behaviour to this lens.' })
  similarTo?: string;
  @Field(() => OrderEnum, { nullable: true, description: 'By default WEIGHT.' })
  orderBy?: ShowcaseOrder;
}
