import 'reflect-metadata';
import type { GraphQLSchema } from 'graphql';
import { buildSchemaSync } from 'type-graphql';
import { AccessResolver } from './resolvers/access.resolver';
import { AgentResolver } from './resolvers/agent.resolver';
import { CharacterResolver, ProfileResolver } from './resolvers/character.resolver';
import { StoryResolver } from './resolvers/story.resolver';
import { EVOLUTION_RESOLVERS } from './resolvers/evolution.resolver';
import { PERSONA_RESOLVERS } from './resolvers/persona.resolver';
import { CardResolver } from './resolvers/card.resolver';
import { HistoryResolver } from './resolvers/history.resolver';
import { LensResolver } from './resolvers/lens.resolver';
import { MatchingResolver, ProposalResolver } from './resolvers/matching.resolver';
import { SpeciesResolver } from './resolvers/species.resolver';
import { TuningResolver } from './resolvers/tuning.resolver';
import { MemoryResolver } from './resolvers/memory.resolver';
import { ModelsResolver } from './resolvers/models.resolver';
import { PackageResolver } from './resolvers/package.resolver';
import { SessionResolver } from './resolvers/session.resolver';
import { StateResolver } from './resolvers/state.resolver';
import { StepResolver } from './resolvers/step.resolver';
import { TimelineResolver } from './resolvers/timeline.resolver';
import { TurnResolver } from './resolvers/turn.resolver';

function unused(): never {
  throw new Error('Subscriptions follow the database, not a topic.');
}

/**
 * Its resolvers take a `Caller` as their context. Use cases do all authorising and validating.
 * Types that come by the hundred have `simpleResolvers`: a compiled query reads their fields as
 * properties, so none of these may be renamed or hold a promise.
 */
export const schema: GraphQLSchema = buildSchemaSync({
  resolvers: [
    AccessResolver,
    AgentResolver,
    CharacterResolver,
    StoryResolver,
    ...EVOLUTION_RESOLVERS,
    ...PERSONA_RESOLVERS,
    CardResolver,
    HistoryResolver,
    LensResolver,
    MatchingResolver,
    ProposalResolver,
    SpeciesResolver,
    TuningResolver,
    MemoryResolver,
    ModelsResolver,
    PackageResolver,
    ProfileResolver,
    SessionResolver,
    StateResolver,
    StepResolver,
    TimelineResolver,
    TurnResolver,
  ],
  // type-graphql asks for one even when every subscription brings its own source.
  pubSub: { publish: unused, subscribe: unused },
});
