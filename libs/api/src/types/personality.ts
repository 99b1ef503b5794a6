import {
  wordingOf,
  type AttachmentStyle,
  type Arc,
  type BeliefSense,
  type Dial as DialName,
  type KnowledgeStatus,
} from '@mien/psyche';
import { Field, Float, Int, ObjectType } from 'type-graphql';
import {
  ArcEnum,
  AttachmentEnum,
  DialEnum,
  KnowledgeStatusEnum,
  PolarityEnum,
  SubjectEnum,
} from '../enums';

@ObjectType({ simpleResolvers: true })
export class Belief {
  @Field(() => String) name!: string;
  @Field(() => String, { description: 'Its name in paths, as in `beliefs.KEY.value`.' })
  key!: string;
  @Field(() => String) statement!: string;
  @Field(() => Float, { description: 'How true the statement is held to be: 0 to 1.' })
  value!: number;
  @Field(() => Float, { description: 'Pressure that fades.' }) strain!: number;
  @Field(() => Float, { description: 'Damage that stays. Too much of it breaks the belief.' })
  load!: number;
  @Field(() => Float, { description: 'How firmly it resists change now: 0 to 1.' })
  precision!: number;
  @Field(() => Int, { description: 'How often it has broken.' }) catastrophes!: number;
  @Field(() => ArcEnum) arc!: Arc;
  @Field(() => SubjectEnum) about!: BeliefSense['about'];
  @Field(() => PolarityEnum) polarity!: BeliefSense['polarity'];
  @Field(() => [String], { description: 'The keys of the beliefs that it was linked to.' })
  links!: string[];
  @Field(() => Boolean) rebounds!: boolean;
}

@ObjectType({ description: 'A fact, and how the character stands to it.' })
export class Knowledge {
  @Field(() => String) name!: string;
  @Field(() => String, { description: 'Its name in paths, as in `knowledge.KEY.status`.' })
  key!: string;
  @Field(() => String) fact!: string;
  @Field(() => KnowledgeStatusEnum) status!: KnowledgeStatus;
  @Field(() => String, { nullable: true }) falseVersion?: string;
  @Field(() => String, { nullable: true }) knownPart?: string;
  @Field(() => Int, { description: 'The step at which it got its status.' }) sinceStep!: number;
}

@ObjectType({ simpleResolvers: true })
export class DialValue {
  @Field(() => DialEnum) dial!: DialName;
  @Field(() => Float) value!: number;
  @Field(() => String, {
    nullable: true,
    description: 'What the prompt says. The middle says nothing.',
  })
  wording!: string | null;
}

@ObjectType({ simpleResolvers: true })
export class DialSetting extends DialValue {
  @Field(() => Boolean, { description: 'Drift never moves a locked dial.' }) locked!: boolean;
}

export function dialValue(dial: DialName, value: number): DialValue {
  return { dial, value, wording: wordingOf(dial, value) };
}

@ObjectType({ description: 'Who a character is.' })
export class Personality {
  @Field(() => [Belief]) beliefs!: Promise<Belief[]>;
  @Field(() => [Knowledge], {
    description: 'A user token sees only the facts whose truth the character has.',
  })
  knowledge!: Knowledge[];
  @Field(() => [DialSetting]) dials!: DialSetting[];
  @Field(() => AttachmentEnum) attachmentStyle!: AttachmentStyle;
  @Field(() => [String]) values!: string[];
  @Field(() => String) story!: string;
}
