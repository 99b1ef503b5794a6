import type { AgentState, Outcome } from '@mien/lens';
import { GraphQLDateTime } from 'graphql-scalars';
import { Field, Float, ID, InputType, ObjectType } from 'type-graphql';
import { AgentStateEnum, OutcomeEnum } from '../enums';

@ObjectType({
  description: 'A number for each axis. Seeking runs from −1 to 1, the others from 0 to 1.',
  simpleResolvers: true,
})
export class AxisValues {
  @Field(() => Float) frustration!: number;
  @Field(() => Float) seeking!: number;
  @Field(() => Float) confidence!: number;
  @Field(() => Float) fatigue!: number;
  @Field(() => Float) flow!: number;
}

@ObjectType({ description: 'An emotion that stands out from what is ordinary.' })
export class Signal {
  @Field(() => String) name!: string;
  @Field(() => Float) intensity!: number;
  @Field(() => Boolean, {
    description: 'False while it is under its threshold and not yet released.',
  })
  firing!: boolean;
}

@ObjectType({ description: 'What the receptor shows at one moment.' })
export class Reading {
  @Field(() => AxisValues, { description: 'The same under every lens.' }) emotion!: AxisValues;
  @Field(() => AxisValues, { description: 'What counts as ordinary. A lens seeds it.' })
  baseline!: AxisValues;
  @Field(() => AxisValues) thresholds!: AxisValues;
  @Field(() => AxisValues) fieldAdjustment!: AxisValues;
  @Field(() => String, {
    nullable: true,
    description: "One of the profile's patterns. Null before any event.",
  })
  pattern!: string | null;
  @Field(() => AgentStateEnum) agentState!: AgentState;
  @Field(() => [Signal]) signals!: Signal[];
  @Field(() => Float, { description: "Event time since the session's first event." })
  elapsedMs!: number;
  @Field(() => Float, { description: 'The same, with long gaps shortened and breaks left out.' })
  workedMs!: number;
}

@ObjectType({ description: 'One thing that an agent did.' })
@InputType('AgentEventInput')
export class AgentEvent {
  @Field(() => String, { description: "One of the emotion profile's event kinds." }) kind!: string;
  @Field(() => OutcomeEnum, { defaultValue: 'ok' }) outcome!: Outcome;
  @Field(() => GraphQLDateTime, {
    nullable: true,
    description: "Without it, the profile's nominal gap is taken.",
  })
  at?: number;
  @Field(() => String, {
    nullable: true,
    description: 'The file touched. Kept only if short and project-relative.',
  })
  path?: string;
  @Field(() => ID, { nullable: true, description: 'The memory read or written.' })
  memoryId?: string;
}

@ObjectType({ description: 'An event, and the reading just after it.' })
export class Moment {
  @Field(() => AgentEvent) event!: AgentEvent;
  @Field(() => Reading) reading!: Reading;
  @Field(() => Boolean, { description: 'Whether the work moved to other files.' })
  focusShifted!: boolean;
}
