import { z } from 'zod';
import { isProjectPath } from '../project-path';
import { memoryIdSchema, wordSchema } from '../word-schemas';
import { OUTCOMES } from './event';

const YEAR_2200 = Date.UTC(2200, 0);

export const agentEventSchema = z.object({
  /** One of the emotion profile's event kinds. */
  kind: wordSchema,
  outcome: z.enum(OUTCOMES).default('ok'),
  /** Milliseconds since 1970. Without it, the event follows the last by the nominal gap. */
  at: z.number().min(0, 'is before 1970').max(YEAR_2200, 'is after 2200').optional(),
  /** The file touched. A path that is not short and project-relative is left out. */
  path: z
    .string()
    .transform((path) => path.replaceAll('\\', '/').replace(/^\.\//, ''))
    .transform((path) => (isProjectPath(path) ? path : undefined))
    .optional(),
  /** The memory read or written. */
  memoryId: memoryIdSchema.optional(),
});
