import { AXES, FLAGS } from '@mien/lens';
import { DIALS, EMOTION_NAMES } from '@mien/psyche';
import { MEMORY_KINDS } from '@mien/store';
import {
  Field,
  Float,
  GraphQLISODateTime,
  ID,
  InputType,
  Int,
  ObjectType,
  registerEnumType,
} from 'type-graphql';

function enumOf(name: string, words: readonly string[]): object {
  const values = Object.fromEntries(words.map((word) => [word.toUpperCase(), word]));
  registerEnumType(values, { name });
  return values;
}

export const Flag = enumOf('Flag', FLAGS);
export const ShowcaseOrder = enumOf('ShowcaseOrder', ['weight', 'newest']);
const Axis = enumOf('Axis', AXES);
const Dial = enumOf('Dial', DIALS);
const EmotionName = enumOf('EmotionName', EMOTION_NAMES);
const MemoryKind = enumOf('MemoryKind', MEMORY_KINDS);

@ObjectType()
class AxisValues {
  @Field(() => Float) frustration!: number;
  @Field(() => Float) seeking!: number;
  @Field(() => Float) confidence!: number;
  @Field(() => Float) fatigue!: number;
  @Field(() => Float) flow!: number;
}

@ObjectType()
class LensOrigin {
  @Field(() => String) model!: string;
  @Field(() => Int) cumulativeSessions!: number;
}

@ObjectType()
class LensEmotion {
  @Field(() => AxisValues) meanEmotion!: AxisValues;
  @Field(() => Axis) dominantAxis!: string;
}

@ObjectType()
export class Lens {
  @Field(() => ID) id!: string;
  @Field(() => LensOrigin) origin!: LensOrigin;
  @Field(() => LensEmotion) emotionProfile!: LensEmotion;
}

@ObjectType()
export class ExperiencePackage {
  @Field(() => ID) id!: string;
  @Field(() => String) summary!: string;
  @Field(() => [String]) tags!: string[];
  @Field(() => GraphQLISODateTime) publishedAt!: Date;
}

@ObjectType()
class PageInfo {
  @Field(() => Boolean) hasNextPage!: boolean;
  @Field(() => String, { nullable: true }) endCursor?: string;
}

@ObjectType()
export class ExperiencePackageConnection {
  @Field(() => [ExperiencePackage]) nodes!: object[];
  @Field(() => PageInfo) pageInfo!: PageInfo;
}

@InputType()
export class ShowcaseFilter {
  @Field(() => String, { nullable: true }) model?: string;
  @Field(() => [String], { nullable: true }) techStack?: string[];
  @Field(() => [Flag], { nullable: true }) flags?: (typeof FLAGS)[number][];
  @Field(() => Axis, { nullable: true }) dominantAxis?: (typeof AXES)[number];
}

@ObjectType()
export class Character {
  @Field(() => ID) id!: string;
  @Field(() => String) name!: string;
  @Field(() => String) description!: string;
}

@ObjectType()
class Emotion {
  @Field(() => EmotionName) primary!: string;
  @Field(() => Float) intensity!: number;
}

@ObjectType()
class Belief {
  @Field(() => String) name!: string;
  @Field(() => String) statement!: string;
  @Field(() => Float) value!: number;
  @Field(() => Float) strain!: number;
}

@ObjectType()
@InputType('DialInput')
class DialSetting {
  @Field(() => Dial) dial!: (typeof DIALS)[number];
  @Field(() => Float) value!: number;
}

@ObjectType()
export class CharacterState {
  @Field(() => Float) affection!: number;
  @Field(() => Emotion) emotion!: Emotion;
  @Field(() => [Belief]) beliefs!: Belief[];
  @Field(() => [DialSetting]) dials!: DialSetting[];
}

@InputType()
export class EditStateInput {
  @Field(() => [DialSetting]) dials!: DialSetting[];
}

@ObjectType()
class Memory {
  @Field(() => ID, { name: 'id' }) memoryId!: string;
  @Field(() => String) text!: string;
  @Field(() => MemoryKind) kind!: string;
  @Field(() => [String]) tags!: string[];
  @Field(() => Boolean) pinned!: boolean;
  @Field(() => GraphQLISODateTime) occurredAt!: Date;
  @Field(() => Int) strength!: number;
}

@ObjectType()
export class MemoryConnection {
  @Field(() => [Memory]) nodes!: Memory[];
  @Field(() => PageInfo) pageInfo!: PageInfo;
}

@ObjectType()
export class Timeline {
  @Field(() => ID) id!: string;
  @Field(() => String) userId!: string;
  @Field(() => Int) stepCount!: number;
  @Field(() => GraphQLISODateTime) updatedAt!: Date;
}
