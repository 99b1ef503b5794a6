import type { graphql } from '@mien/client';
import { parseJsonFile } from '@mien/faults';
import { parametersSchema, personalityInputSchema } from '@mien/psyche';
import { z } from 'zod';
import { readSmallFile } from './read-file';

export type CharacterInput = ReturnType<typeof graphql.scalar<'CreateCharacterInput'>>;

const fileSchema = z.strictObject({
  ...personalityInputSchema.shape,
  name: z.string().optional(),
  description: z.string().optional(),
  profile: z.string().optional(),
  parameters: parametersSchema.optional(),
});

function upper<Word extends string>(word: Word): Uppercase<Word> {
  return word.toUpperCase() as Uppercase<Word>;
}

/** A file like those in seeds/characters, with its words as the API's enum values. */
export function readCharacterFile(path: string): Partial<CharacterInput> {
  const file = parseJsonFile(fileSchema, readSmallFile(path));
  return {
    ...file,
    attachmentStyle: file.attachmentStyle && upper(file.attachmentStyle),
    dials: file.dials?.map((setting) => ({ ...setting, dial: upper(setting.dial) })),
    knowledge: file.knowledge?.map((item) => ({ ...item, status: upper(item.status) })),
    beliefs: file.beliefs?.map((belief) => ({
      ...belief,
      about: belief.about && upper(belief.about),
      polarity: belief.polarity && upper(belief.polarity),
    })),
  };
}
