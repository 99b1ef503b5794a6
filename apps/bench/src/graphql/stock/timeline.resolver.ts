import { DIALS } from '@mien/psyche';
import { newId, type CharacterRow, type TimelineRow } from '@mien/store';
import { decideEdit } from '@mien/timeline';
import { Arg, Ctx, FieldResolver, ID, Int, Mutation, Query, Resolver, Root } from 'type-graphql';
import type { Context } from './context';
import { lensOf } from './showcase.resolver';
import {
  Character,
  CharacterState,
  EditStateInput,
  Lens,
  MemoryConnection,
  Timeline,
} from './types';

@Resolver(() => Timeline)
export class TimelineResolver {
  @Query(() => Timeline, { nullable: true })
  timeline(
    @Ctx() { store, key }: Context,
    @Arg('id', () => ID) id: string,
  ): Promise<TimelineRow | null> {
    return store.timelines.model.findOne({ _id: id, workspaceId: key.workspaceId }).exec();
  }

  @Mutation(() => Timeline)
  editState(
    @Ctx() { store, key: { workspaceId }, characters }: Context,
    @Arg('timelineId', () => ID) timelineId: string,
    @Arg('input', () => EditStateInput) { dials }: EditStateInput,
  ): Promise<TimelineRow> {
    return store.transact(async (session) => {
      const scope = { _id: timelineId, workspaceId };
      const timeline = await store.timelines.model.findOne(scope).session(session).orFail();
      const { parameters } = await characters.load(timeline.characterId);
      const at = new Date();
      const decision = decideEdit(timeline, parameters, { dials }, at.getTime());
      if (!decision) return timeline;
      const { head, detail, changes } = decision;
      const step = { _id: newId(), workspaceId, timelineId, at, detail, changes };
      await store.steps.model.insertOne({ ...step, number: head.stepCount }, { session });
      return timeline.set({ ...head, updatedAt: at }).save({ session });
    });
  }

  @FieldResolver(() => Character)
  character(@Ctx() { characters }: Context, @Root() row: TimelineRow): Promise<CharacterRow> {
    return characters.load(row.characterId);
  }

  @FieldResolver(() => CharacterState)
  state(@Root() { state }: TimelineRow): CharacterState {
    return {
      ...state,
      beliefs: Object.values(state.beliefs),
      dials: DIALS.map((dial) => ({ dial, value: state.dials[dial] })),
    };
  }

  @FieldResolver(() => Lens, { nullable: true })
  async lens(@Ctx() { packages }: Context, @Root() { state }: TimelineRow): Promise<Lens | null> {
    return state.worn && lensOf(await packages.load(state.worn.id));
  }

  /** Unlike Mien, it knows nothing of forks, edits or undone steps. */
  @FieldResolver(() => MemoryConnection)
  async memories(
    @Ctx() { store }: Context,
    @Root() { _id: timelineId, workspaceId }: TimelineRow,
    @Arg('first', () => Int) first: number,
  ): Promise<MemoryConnection> {
    const rows = await store.memories.model
      .find({ workspaceId, timelineId }, 'memoryId text kind tags pinned occurredAt strength')
      .sort({ step: -1 })
      .limit(first + 1);
    return { nodes: rows.slice(0, first), pageInfo: { hasNextPage: rows.length > first } };
  }
}
