import { RELATIONS, type Axis, type Lens as LensData } from '@mien/lens';
import type { ListedPackage } from '@mien/platform';
import { Field, Float, ID, InputType, Int, ObjectType } from 'type-graphql';
import { enumOf } from '../enum-of';
import { AxisEnum } from '../enums';
import { AxisValues } from './receptor';

const RelationEnum = enumOf(
  'LensRelation',
  RELATIONS,
  'WORN: it was on in the session that gave the lens.',
);

@ObjectType({ description: 'The lens that another came from.' })
class LensParent {
  @Field(() => ID) id!: string;
  @Field(() => RelationEnum) relation!: string;
  @Field(() => String, { nullable: true, description: "Of a translation: the parent's profile." })
  profileHash?: string;
  @Field(() => Float, {
    nullable: true,
    description: "Of a translation: the share of signals that differ from the parent's.",
  })
  error?: number;
}

@ObjectType({ simpleResolvers: true })
export class LensOrigin {
  @Field(() => String) model!: string;
  @Field(() => String) profileHash!: string;
  @Field(() => Int, { description: 'How many good sessions in a row led to it.' })
  cumulativeSessions!: number;
  @Field(() => LensParent, { nullable: true }) parent?: LensParent;
  @Field(() => ID, { nullable: true, description: 'Of a lens that is the mean of a species.' })
  speciesId?: string;
}

@ObjectType({ simpleResolvers: true })
export class LensEmotion {
  @Field(() => AxisValues, { description: "The session's ordinary level. It seeds the baseline." })
  meanEmotion!: AxisValues;
  @Field(() => AxisEnum) dominantAxis!: Axis;
}

@ObjectType({ simpleResolvers: true })
@InputType('WorkContextInput')
export class WorkContext {
  @Field(() => [String], { defaultValue: [], description: 'At most 5 tags.' }) techStack!: string[];
  @Field(() => [String], { defaultValue: [], description: 'At most 3 tags.' }) domain!: string[];
}

@ObjectType()
export class SessionMeta {
  @Field(() => Int) events!: number;
  @Field(() => Float) activeMs!: number;
  @Field(() => Int, { description: 'The positive signals kept for the gates.' }) snapshots!: number;
  @Field(() => Float) confidenceAvg!: number;
  @Field(() => Float, { description: 'How widely the work was spread over files, in bits.' })
  entropyAvg!: number;
}

@ObjectType({ description: "The part of a session's events that fell in a pattern or a state." })
export class Share {
  @Field(() => String) name!: string;
  @Field(() => Float) share!: number;
}

@ObjectType({
  description: 'Starting conditions for the receptor, from a session that went well.',
  simpleResolvers: true,
})
export class Lens {
  @Field(() => ID, { description: 'The same as the id of its package.' }) id!: string;
  @Field(() => LensOrigin) origin!: LensOrigin;
  @Field(() => LensEmotion) emotionProfile!: LensEmotion;
  @Field(() => AxisValues, { description: 'Where the thresholds start, beside the baseline.' })
  fieldAdjustment!: AxisValues;
  @Field(() => AxisValues, { description: 'While it is worn, each axis counts 1 + this times.' })
  learnedDelta!: AxisValues;
  @Field(() => WorkContext) workContext!: WorkContext;
  @Field(() => SessionMeta) sessionMeta!: SessionMeta;
}

export type LensView = LensData & { id: string };

export function lensView({ _id, content }: ListedPackage): LensView {
  return { id: _id, ...content.lens };
}
