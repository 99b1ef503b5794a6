import { Fault, parseInput, type TextFile } from '@mien/faults';
import { z } from 'zod';
import { parseEmbeddedJson } from '../json/embedded-json';
import { tidy } from './draft';
import { STORY_LIMITS } from './limits';
import { presentIn, type Story } from './story';
import { STORY_FILE_VERSION } from './story-file';

const text = z.string().overwrite(tidy);
const filled = (most: number): z.ZodString => text.min(1, 'must not be empty').max(most);
const keys = z.array(z.string());

export const storyTitleSchema = filled(STORY_LIMITS.titleLength);

export const speakerSchema = z.object({
  key: z
    .string()
    .regex(/^[\p{L}\p{M}\p{N}_]{1,60}$/u, 'must be at most 60 letters, digits and underscores'),
  name: filled(STORY_LIMITS.nameLength),
  aliases: z.array(filled(STORY_LIMITS.nameLength)).max(STORY_LIMITS.aliases).default([]),
  gender: text.max(STORY_LIMITS.nameLength).optional(),
  description: text.max(STORY_LIMITS.descriptionLength).optional(),
});

const lineSchema = z.object({
  speakers: keys,
  text,
  directions: z.array(text).optional(),
  enter: keys.optional(),
  exit: keys.optional(),
});

const sceneSchema = z
  .object({
    title: storyTitleSchema.optional(),
    present: keys.default([]),
    lines: z.array(lineSchema),
  })
  .overwrite((scene) => ({
    ...scene,
    present: [...new Set([...scene.present, ...presentIn(scene.lines)])],
  }));

const episodeSchema = z.object({
  title: storyTitleSchema.optional(),
  season: z.int32().min(0).optional(),
  scenes: z.array(sceneSchema).min(1),
});

const storySchema = z
  .object({
    title: storyTitleSchema,
    speakers: z.array(speakerSchema).min(1, 'there are no speakers'),
    episodes: z.array(episodeSchema).min(1),
  })
  .superRefine(({ speakers, episodes }, context) => {
    const refuse = (message: string, ...path: PropertyKey[]): void =>
      context.addIssue({ code: 'custom', message, path });
    const known = new Set(speakers.map(({ key }) => key));
    if (known.size < speakers.length) refuse('two have the same key', 'speakers');
    for (const [index, { season, scenes }] of episodes.entries()) {
      if (Number(season) < Number(episodes[index - 1]?.season))
        refuse('the episodes are out of order', 'episodes', index);
      for (const [at, { present }] of scenes.entries()) {
        const stranger = present.find((key) => !known.has(key));
        if (stranger !== undefined)
          refuse(
            `no speaker has the key "${stranger.slice(0, 60)}"`,
            'episodes',
            index,
            'scenes',
            at,
          );
      }
    }
  });

const headSchema = z.object({
  version: z.int().max(STORY_FILE_VERSION, 'is later than this Mien reads. Upgrade Mien.'),
});

export function readStoryFile({ name, text }: TextFile): Story {
  const value = parseEmbeddedJson(text);
  if (value === undefined)
    throw new Fault('BAD_USER_INPUT', `${name}: not valid JSON. It may be cut off.`);
  parseInput(headSchema, value, name);
  return parseInput(storySchema, value, name);
}
