import { expect, test } from '@jest/globals';
import type { Story } from '@mien/formats';
import { fingerprint } from '@mien/lens';
import { DEFAULT_PARAMETERS, PLAIN_PERSONALITY } from '@mien/psyche';
import { STANDINGS } from '@mien/story';
import { applyChanges, initialState } from '@mien/timeline';
import fc from 'fast-check';
import { storyRows } from '../stories/story-rows';
import { witnessIn } from './episodes';
import { lifeOf, liveEpisode, type Life } from './live-episode';
import { modelReader, type Ask } from './reader';

const NAMES = ['Ann', 'Bob', 'Cy'];
const CAST = NAMES.map((name) => ({
  name,
  speaker: name,
  aliases: [],
  description: '',
  characterId: name,
}));
/** Short distances, so that a short story meets every gate and repair. */
const parameters = {
  ...DEFAULT_PARAMETERS,
  ...{ lowCooldown: 1, coreEpisodes: 3, coreHighEntries: 2, coreCooldown: 2, mediumLifetime: 2 },
  ...{ staleAfter: 1, mirrorAfter: 1, unreturnedAfter: 3, audit: true, auditEvery: 3 },
};
const BIRTH = initialState(parameters, PLAIN_PERSONALITY);

/** Every answer follows from the whole prompt, so any later line that reached a prompt would show. */
const ask: Ask = async ({ name, prompt }) => {
  const hash = fingerprint(prompt);
  const pick = <Item>(items: readonly Item[], at: number) =>
    items[parseInt(hash[at]!, 16) % items.length];
  const word = `Word${hash.slice(0, 6)}`;
  const evidence = [...prompt.data.matchAll(/^(\d+)\. /gm)].map(([, number]) => number);
  const [, standing, person] = [...prompt.data.matchAll(/, (\w+): "(\w+)"\)/g)].at(-1) ?? [];
  const couple = { couple: pick(STANDINGS, 0), partner: pick([...NAMES, 'Paolo'], 1) };
  const answers: Record<string, object> = {
    profile: { personality: `Proud, ${word}`, speaking_style: word },
    scene: {
      context: word,
      emotion: 'joy',
      events: [{ text: word, significance: pick(['low', 'medium', 'high', 'high'], 2), ...couple }],
    },
    proposal: {
      changes: [
        { field: pick(['hobbies', 'personality'], 0), merge: 'replacement', value: word, evidence },
      ],
      relationships: [
        { person, role: 'partner', status: standing === 'parted' ? 'ended' : standing, evidence },
      ],
      backstory: word,
    },
    audit: { exchanges: [{ field: 'personality', old: 'Proud', new: word, evidence }] },
  };
  return JSON.stringify(answers[name]);
};

async function evolve(episodes: Story['episodes']): Promise<Life[]> {
  const speakers = NAMES.map((name) => ({ key: name, name, aliases: [] }));
  const place = { _id: 'story', workspaceId: 'own', createdAt: new Date(0) };
  const { story, scenes } = storyRows({ title: 'Any', speakers, episodes }, place);
  const telling = { reader: modelReader(ask, 4096), parameters, witness: witnessIn(story) };
  let lives = CAST.map((member) => lifeOf(member, { stepCount: 0, state: BIRTH } as never));
  for (const { number, firstScene, sceneCount } of story.episodes) {
    const own = scenes.filter(({ episode }) => episode === number);
    lives = await liveEpisode(telling, lives, {
      number,
      lastScene: firstScene + sceneCount - 1,
      scenes: own,
    });
  }
  return lives;
}

const anyScene = fc
  .array(
    fc.record({
      speaker: fc.constantFrom(...NAMES),
      text: fc.constantFrom('Yes.', 'No.', 'Paolo!'),
    }),
    {
      minLength: 1,
      maxLength: 30,
      size: 'max',
    },
  )
  .map((lines) => ({
    present: [...new Set(lines.map(({ speaker }) => speaker))],
    lines: lines.map(({ speaker, text }) => ({ speakers: [speaker], text })),
  }));
const anyEpisodes = fc.array(
  fc.record({ scenes: fc.array(anyScene, { minLength: 1, maxLength: 3 }) }),
  {
    minLength: 3,
    maxLength: 8,
  },
);

test("cutting off a story's future, at any scene, never changes its past states", async () => {
  const reasons = new Set<string | null>();
  await fc.assert(
    fc.asyncProperty(anyEpisodes, fc.nat(), async (episodes, where) => {
      const all = episodes.flatMap(({ scenes }) => scenes);
      const last = 1 + (where % all.length);
      let left = last;
      const cut = episodes
        .map(({ scenes }) => ({
          scenes: scenes.slice(0, Math.max(0, (left -= scenes.length) + scenes.length)),
        }))
        .filter(({ scenes }) => scenes.length > 0);
      // An episode that is cut short ends early, and its end is no part of the past.
      const isWhole = cut.at(-1)!.scenes.length === episodes[cut.length - 1]!.scenes.length;
      const pastOf = ({ unstored }: Life) =>
        unstored
          .map(({ decision, memory }) => ({ ...decision, memory }))
          .filter(
            ({ detail }: any) =>
              detail.scene < last ||
              (detail.scene === last && (isWhole || detail.kind === 'scene')),
          );

      const [whole, short] = await Promise.all([evolve(episodes), evolve(cut)]);
      expect(JSON.stringify(short.map(pastOf))).toBe(JSON.stringify(whole.map(pastOf)));
      for (const { unstored, timeline } of whole) {
        const changes = unstored.flatMap(({ decision }) => decision.changes);
        expect(applyChanges(BIRTH, changes)).toEqual(timeline.state);
        for (const { reason } of changes) reasons.add(reason);
      }
    }),
    { numRuns: 25 },
  );
  // The stories did reach the rules that looked ahead in the paper.
  expect([...reasons].join()).toMatch(/calls them an ex/);
  expect([...reasons].join()).toMatch(/long called them a couple/);
});
