import {
  characterOf,
  getRecalled,
  readPrompt,
  regenerateReply,
  repliesTo,
  reviewDrift,
  setReply,
  sleep,
  stateAt,
  streamTurn,
  takeTurn,
  visibleChanges,
  type Caller,
  type MemoryRow,
  type TurnEvent as StreamedEvent,
} from '@mien/platform';
import { replyStyleOf, STYLE_DIALS } from '@mien/psyche';
import {
  Arg,
  Ctx,
  FieldResolver,
  ID,
  Int,
  Mutation,
  Resolver,
  Root,
  Subscription,
  type SubscribeResolverData,
} from 'type-graphql';
import { plainInput } from '../plain-input';
import { Memory } from '../types/memory';
import { dialValue, DialValue } from '../types/personality';
import { Change, CharacterState, Step, stepView } from '../types/timeline';
import { TakeTurnInput, Turn, TurnEvent, turnView, type ReplyChunk } from '../types/turn';
import { stateView } from './state.resolver';

type Subscribing<Arguments extends object> = SubscribeResolverData<unknown, Arguments, Caller>;

const STREAMS =
  'The same as the mutation, with the reply streamed. Unsubscribing before the end aborts it.';

function eventView(event: StreamedEvent): ReplyChunk | Turn {
  return 'turn' in event ? turnView(event) : event;
}

@Resolver(() => Turn)
export class TurnResolver {
  @Mutation(() => Turn, {
    description: 'Says something to a character. If the reply fails, nothing is committed.',
  })
  async takeTurn(
    @Ctx() caller: Caller,
    @Arg('input', () => TakeTurnInput) input: TakeTurnInput,
  ): Promise<Turn> {
    return turnView(await takeTurn(caller, plainInput(input)));
  }

  @Subscription(() => TurnEvent, {
    name: 'takeTurn',
    description: STREAMS,
    subscribe: ({ context, args }: Subscribing<{ input: TakeTurnInput }>) =>
      streamTurn(context, (caller, onText) => takeTurn(caller, plainInput(args.input), onText)),
  })
  streamedTurn(
    @Root() event: StreamedEvent,
    @Arg('input', () => TakeTurnInput) _: TakeTurnInput,
  ): ReplyChunk | Turn {
    return eventView(event);
  }

  @Mutation(() => Turn, { description: 'Answers the latest turn again. The state does not move.' })
  async regenerateReply(
    @Ctx() caller: Caller,
    @Arg('timelineId', () => ID) timelineId: string,
  ): Promise<Turn> {
    return turnView(await regenerateReply(caller, timelineId));
  }

  @Subscription(() => TurnEvent, {
    name: 'regenerateReply',
    description: STREAMS,
    subscribe: ({ context, args }: Subscribing<{ timelineId: string }>) =>
      streamTurn(context, (caller, onText) => regenerateReply(caller, args.timelineId, onText)),
  })
  streamedReply(
    @Root() event: StreamedEvent,
    @Arg('timelineId', () => ID) _: string,
  ): ReplyChunk | Turn {
    return eventView(event);
  }

  @Mutation(() => Turn, {
    description: "Sets a turn's reply: your own model's, an earlier one, or a correction.",
  })
  async setReply(
    @Ctx() caller: Caller,
    @Arg('timelineId', () => ID) timelineId: string,
    @Arg('text', () => String) text: string,
    @Arg('step', () => Int, { nullable: true, description: 'By default, the latest turn.' })
    step?: number | null,
  ): Promise<Turn> {
    return turnView(await setReply(caller, timelineId, text, step ?? undefined));
  }

  @Mutation(() => Step, {
    description: 'Ends the session and lets the character rest. Returns the SLEEP step.',
  })
  async sleep(
    @Ctx() caller: Caller,
    @Arg('timelineId', () => ID) timelineId: string,
  ): Promise<Step> {
    return stepView(await sleep(caller, timelineId));
  }

  @Mutation(() => Step, {
    nullable: true,
    description:
      'Runs the drift review now, without waiting until it is due. Null if no dial moved.',
  })
  async reviewDrift(
    @Ctx() caller: Caller,
    @Arg('timelineId', () => ID) timelineId: string,
  ): Promise<Step | null> {
    const drifted = await reviewDrift(caller, timelineId);
    return drifted && stepView(drifted);
  }

  @FieldResolver(() => String, { nullable: true })
  async reply(@Ctx() caller: Caller, @Root() turn: Turn): Promise<string | null> {
    return (await this.replies(caller, turn)).at(-1) ?? null;
  }

  @FieldResolver(() => [String], {
    description: 'The latest hundred replies that it has had. The last one stands.',
  })
  replies(@Ctx() caller: Caller, @Root() { taken }: Turn): Promise<string[]> {
    return repliesTo(caller, taken.timeline, taken.turn);
  }

  @FieldResolver(() => String, {
    nullable: true,
    description: 'The system prompt that this state produces. Null for a user token.',
  })
  prompt(@Ctx() caller: Caller, @Root() { taken }: Turn): Promise<string | null> {
    return readPrompt(caller, taken);
  }

  @FieldResolver(() => CharacterState, { description: 'The state just after it.' })
  state(@Ctx() caller: Caller, @Root() { timeline, step }: Turn): Promise<CharacterState> {
    return stateView(caller, timeline, step);
  }

  @FieldResolver(() => [Change])
  changes(@Ctx() caller: Caller, @Root() { taken }: Turn): Change[] {
    return visibleChanges(caller, { timeline: taken.timeline, step: taken.turn });
  }

  @FieldResolver(() => [Memory], { description: 'The memories that came to mind.' })
  recalled(@Ctx() caller: Caller, @Root() { taken }: Turn): Promise<MemoryRow[]> {
    return getRecalled(caller, taken.timeline, taken.turn.detail.recalled);
  }

  @FieldResolver(() => [DialValue], {
    description: 'The five dials that mood and affection shifted, for this reply alone.',
  })
  async replyStyle(
    @Ctx() caller: Caller,
    @Root() { timeline, step, taken }: Turn,
  ): Promise<DialValue[]> {
    const [{ parameters }, state] = await Promise.all([
      characterOf(caller, timeline),
      stateAt(caller, timeline, step),
    ]);
    const style = replyStyleOf(parameters, state, taken.turn.detail.tone);
    return STYLE_DIALS.map((dial) => dialValue(dial, style[dial]));
  }
}
