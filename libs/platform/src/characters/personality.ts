import { Fault } from '@mien/faults';
import type { EmotionProfile } from '@mien/lens';
import {
  attachmentFromDials,
  beliefsFromDials,
  dialsFromDescription,
  editManner,
  keyOf,
  MESSAGE_KINDS,
  PLAIN_PERSONALITY,
  type BeliefDefinition,
  type BeliefInput,
  type Personality,
  type PersonalityInput,
} from '@mien/psyche';
import type { Platform } from '../platform';

/** Whether a profile feels messages. A coding agent's does not. */
export function converses({ events }: EmotionProfile): boolean {
  return MESSAGE_KINDS.some((kind) => Object.hasOwn(events, kind));
}

/** A personality from a description alone. An agent gets no beliefs. */
export function suggestPersonality(description: string, profile: EmotionProfile): Personality {
  const dials = dialsFromDescription(description);
  return {
    ...PLAIN_PERSONALITY,
    dials,
    attachmentStyle: attachmentFromDials(dials),
    beliefs: converses(profile) ? beliefsFromDials(dials) : [],
  };
}

/**
 * Fills in what beliefs leave out: from the one of the same name in `held`, else by reading the
 * statement. Links may lead to one another, and to those held.
 */
export function defineBeliefs(
  { perceiver }: Platform,
  given: BeliefInput[],
  held: BeliefDefinition[] = [],
): Promise<BeliefDefinition[]> {
  const keys = [...given, ...held].map(({ name }) => keyOf(name));
  return Promise.all(
    given.map(async (belief, index) => {
      const unknown = belief.links?.find((link) => !keys.includes(link));
      if (unknown !== undefined)
        throw new Fault(
          'BAD_USER_INPUT',
          `beliefs[${index}].links: there is no belief named "${unknown}".`,
        );

      const earlier = held.find(({ name }) => keyOf(name) === keyOf(belief.name));
      const known = [belief, earlier?.statement === belief.statement ? earlier : undefined].find(
        (one) => one?.about && one.polarity,
      );
      const sense =
        known?.about && known.polarity
          ? { about: known.about, polarity: known.polarity }
          : await perceiver.readBelief(belief.statement);
      const {
        about = sense.about,
        polarity = sense.polarity,
        links = earlier?.links ?? [],
      } = belief;
      // Being pushed too far can make someone stand up for themselves. It makes nobody trust others.
      return {
        ...belief,
        about,
        polarity,
        links,
        rebounds: belief.rebounds ?? earlier?.rebounds ?? about === 'self',
      };
    }),
  );
}

/** A list of beliefs or of knowledge, if given, replaces the whole list. */
export async function editPersonality(
  platform: Platform,
  personality: Personality,
  input: PersonalityInput,
): Promise<Personality> {
  return {
    ...editManner(personality, input),
    beliefs: input.beliefs ? await defineBeliefs(platform, input.beliefs) : personality.beliefs,
    knowledge: input.knowledge ?? personality.knowledge,
  };
}
