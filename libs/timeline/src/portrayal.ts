import { CALM } from '@mien/psyche';
import { EMPTY_TREE, flatten, PERSONA_FIELDS, type Persona, type Portrait } from '@mien/story';
import type { TimelineState } from './state';

export function portraitOf(
  name: string,
  { identity, persona, scene, emotion }: TimelineState,
): Portrait {
  return { name, identity, persona, scene, emotion };
}

const FROM_STORY =
  'Who you are at this point of your story. You know nothing of what happens after it:';
const SINCE = 'How you have changed. Where this and the description differ, this holds:';
const TITLE_TOKENS = 35;

function hasChanged({ identity, persona }: TimelineState): boolean {
  return (
    Object.keys(identity.events).length > 0 ||
    PERSONA_FIELDS.some((field) => persona[field].updates > 0)
  );
}

/** Only what the description does not say. */
function changesOf({ identity, persona }: TimelineState): Portrait {
  const fields = PERSONA_FIELDS.map((field) => [
    field,
    (persona[field].updates > 0 ? persona : EMPTY_TREE.persona)[field],
  ]);
  return {
    ...EMPTY_TREE,
    name: '',
    identity: { ...EMPTY_TREE.identity, events: identity.events },
    persona: Object.fromEntries(fields) as Persona,
    emotion: CALM,
  };
}

/**
 * The tree for a prompt, within a number of tokens. The emotion is left to the guidance, so this
 * stays the same from one sleep to the next.
 */
export function portray(state: TimelineState, tokens: number): string {
  const { fromStory } = state.bookkeeping.growth;
  if (!fromStory && !hasChanged(state)) return '';
  const portrait = fromStory ? { ...portraitOf('', state), emotion: CALM } : changesOf(state);
  const lines = flatten(portrait, { tokens: tokens - TITLE_TOKENS, moment: true });
  return lines && `${fromStory ? FROM_STORY : SINCE}\n${lines}`;
}
