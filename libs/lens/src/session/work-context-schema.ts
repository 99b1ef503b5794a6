import { z } from 'zod';
import { MAX_DOMAINS, MAX_TECH_STACK, toTag } from './work-context';

function tagsSchema(limit: number): z.ZodType<string[], string[] | undefined> {
  const tag = z.string().max(32).overwrite(toTag).min(1, 'needs a letter a-z or a digit').max(32);
  return z
    .array(tag)
    .max(limit)
    .overwrite((tags) => [...new Set(tags)])
    .default([]);
}

export const workContextSchema = z.object({
  techStack: tagsSchema(MAX_TECH_STACK),
  domain: tagsSchema(MAX_DOMAINS),
});
