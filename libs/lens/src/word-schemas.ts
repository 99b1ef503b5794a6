import { z } from 'zod';
import { MODEL_NAME, oneLine, withoutModelPath } from './words';

/** The name of an event kind, a pattern or a signal. */
export const wordSchema = z
  .string()
  .regex(/^[a-z][a-z_]{0,31}$/, 'must be at most 32 lower-case letters and underscores');

export function idSchema(thing: string): z.ZodString {
  return z.string().regex(/^[0-9a-f]{24}$/, `must be the id of ${thing}`);
}

export const memoryIdSchema = idSchema('a memory');

export const modelNameSchema = z
  .string()
  .overwrite(withoutModelPath)
  .regex(MODEL_NAME, 'must be a model name of at most 100 plain characters');

/** Free text for people to read. */
export function lineSchema(maxLength: number): z.ZodType<string, string> {
  return z.string().overwrite(oneLine).min(1, 'must not be empty').max(maxLength);
}
