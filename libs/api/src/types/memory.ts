import type { MemoryKind, Signal } from '@mien/platform';
import { GraphQLDateTime } from 'graphql-scalars';
import { ArgsType, Field, Float, ID, InputType, Int, ObjectType } from 'type-graphql';
import { connectionType, PageArgs } from '../connection';
import { MemoryKindEnum, RecallSignalEnum } from '../enums';

@ObjectType({ description: 'Something that a timeline remembers.', simpleResolvers: true })
export class Memory {
  @Field(() => ID, { name: 'id', simple: false }) memoryId!: string;
  @Field(() => String) text!: string;
  @Field(() => MemoryKindEnum) kind!: MemoryKind;
  @Field(() => [String]) tags!: string[];
  @Field(() => Boolean, { description: 'A pinned memory comes to mind in every turn.' })
  pinned!: boolean;
  @Field(() => GraphQLDateTime, { description: 'Of one that has recurred, the latest time.' })
  occurredAt!: Date;
  @Field(() => Int, { description: 'How often it has come up.' }) strength!: number;
  @Field(() => Int, { description: 'The step that it came from.' }) firstStep!: number;
  @Field(() => Int, { description: 'The step that last strengthened or edited it.' }) step!: number;
  @Field(() => ID, {
    description: 'The timeline that took that step. A fork shares the memories of its parent.',
  })
  timelineId!: string;
  @Field(() => [ID], { description: 'The memories that a consolidated one was made of.' })
  sourceIds!: string[];
  @Field(() => Float, { description: 'How much it changed the character: 0 to 1.' })
  impact!: number;
  @Field(() => Float, { description: 'How strongly it was felt: 0 to 1.' }) intensity!: number;
}

export const MemoryConnection = connectionType('Memory', () => Memory);

@ObjectType({ description: 'What each signal added to a score.' })
class ScoreParts {
  @Field(() => Float) meaning!: number;
  @Field(() => Float) keywords!: number;
  @Field(() => Float, { description: 'From the memories just before and after it.' })
  neighbours!: number;
  @Field(() => Float, { description: 'From a date in the query.' }) dates!: number;
  @Field(() => Float, { description: 'Its lift above an older memory that it contradicts.' })
  newer!: number;
  @Field(() => Float, { description: 'With `deep`.' }) reranker!: number;
}

@ObjectType()
export class RecalledMemory {
  @Field(() => Memory) memory!: Memory;
  @Field(() => Float, { description: '0 to 1, and the sum of its parts.' }) score!: number;
  @Field(() => ScoreParts) parts!: ScoreParts;
  @Field(() => [ID], { description: 'Newer memories that contradict it.' }) supersededBy!: string[];
}

@InputType({ description: 'A memory must meet every part that is given.' })
class MemoryFilter {
  @Field(() => [MemoryKindEnum], { nullable: true, description: 'Any of these.' })
  kinds?: MemoryKind[];
  @Field(() => [String], { nullable: true, description: 'All of these, in any letter case.' })
  tags?: string[];
  @Field(() => GraphQLDateTime, { nullable: true }) from?: Date;
  @Field(() => GraphQLDateTime, { nullable: true }) to?: Date;
}

@ArgsType()
export class MemoriesArgs extends PageArgs {
  @Field(() => MemoryFilter, { nullable: true }) filter?: MemoryFilter;
  @Field(() => Boolean, { nullable: true }) pinned?: boolean;
}

@ArgsType()
export class RecallArgs {
  @Field(() => String) query!: string;
  @Field(() => Int, { nullable: true, defaultValue: 10 }) first?: number;
  @Field(() => Boolean, { nullable: true, defaultValue: false }) deep?: boolean;
  @Field(() => MemoryFilter, {
    nullable: true,
    description: 'Consolidated memories come only if `kinds` names them.',
  })
  filter?: MemoryFilter;
  @Field(() => GraphQLDateTime, {
    nullable: true,
    description: 'What "last May" counts back from. By default, now.',
  })
  asOf?: Date;
  @Field(() => [RecallSignalEnum], { nullable: true, description: 'Signals to leave out.' })
  without?: Signal[];
}

@ArgsType()
@InputType()
abstract class MemoryDetails {
  @Field(() => GraphQLDateTime, { nullable: true }) occurredAt?: Date;
  @Field(() => [String], { nullable: true }) tags?: string[];
  @Field(() => Boolean, { nullable: true }) pinned?: boolean;
}

@ArgsType()
export class RememberArgs extends MemoryDetails {
  @Field(() => ID) timelineId!: string;
  @Field(() => String) text!: string;
}

@InputType()
export class MemoryInput extends MemoryDetails {
  @Field(() => String) text!: string;
}

@InputType({ description: 'What is left out stays as it is.' })
export class EditMemoryInput extends MemoryDetails {
  @Field(() => String, { nullable: true }) text?: string;
}
