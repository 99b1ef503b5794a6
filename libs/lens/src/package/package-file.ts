import { z } from 'zod';
import { AXES } from '../axes';
import type { EmotionProfile } from '../profile/emotion-profile';
import { lineSchema } from '../word-schemas';
import {
  assemblePackage,
  contentBytes,
  MAX_CONTENT_BYTES,
  type ExperiencePackage,
} from './experience-package';
import { lensSchema } from './lens-schema';
import { factsOf } from './prior-block';
import { priorBlockSchema } from './prior-block-schema';
import { MAX_SUMMARY_LENGTH } from './summary';

export const summarySchema = lineSchema(MAX_SUMMARY_LENGTH);

export const PACKAGE_FORMAT = 'mien-package';

const FORMAT_VERSION = 1;

/** What is read of a package file. All else in it is dropped, and worked out anew. */
export const packageFileShape = z.object({
  format: z.literal(PACKAGE_FORMAT),
  formatVersion: z.literal(FORMAT_VERSION, `this version of Mien reads format ${FORMAT_VERSION}`),
  summary: summarySchema,
  content: z.object({ lens: lensSchema, priorBlock: priorBlockSchema }),
});

function checkSize(content: unknown, context: z.RefinementCtx): void {
  const bytes = contentBytes(content ?? null);
  if (bytes <= MAX_CONTENT_BYTES) return;
  const message = `is ${bytes} bytes, and a package's content is at most ${MAX_CONTENT_BYTES}`;
  context.addIssue({ code: 'custom', path: ['content'], message });
}

/** The size counts both as given, with any padding, and as written anew. */
export const packageFileSchema = z
  .unknown()
  .superRefine((file, context) =>
    checkSize((file as { content?: unknown } | null)?.content, context),
  )
  .pipe(packageFileShape)
  .superRefine(({ content }, context) => checkSize(content, context))
  .transform(({ content, summary }) => assemblePackage(content, summary));

export function writePackageFile({
  tags,
  flags,
  summary,
  content,
  links,
}: ExperiencePackage): string {
  const file = {
    format: PACKAGE_FORMAT,
    formatVersion: FORMAT_VERSION,
    tags,
    flags,
    summary,
    content,
    links,
  };
  // One key to a line, but each row of numbers on a line of its own.
  const text = JSON.stringify(file, null, 2).replace(/\[\n[^[\]{}]*\]/g, (row) =>
    row.replace(/\n */g, ''),
  );
  return `${text}\n`;
}

/** Reads a package file, and refuses one that the profile it names could not have produced. */
export function packageFileSchemaFor(profile: EmotionProfile): z.ZodType<ExperiencePackage> {
  return packageFileSchema.superRefine(({ content }, context) => {
    const refuse = (path: string[], cause: string): void =>
      context.addIssue({
        code: 'custom',
        path: ['content', ...path],
        message: `${cause} in the profile "${profile.name}"`,
      });
    const { patternDistribution, fieldAdjustment } = content.lens;
    const patterns = profile.patterns.map((pattern) => pattern.name).sort();
    if (Object.keys(patternDistribution).sort().join() !== patterns.join()) {
      refuse(['lens', 'patternDistribution'], `must list ${patterns.join(', ')}, as`);
    }
    for (const [kind] of factsOf(content.priorBlock).methodRank) {
      if (!Object.hasOwn(profile.events, kind))
        refuse(['priorBlock', 'footer'], `"${kind}" is not an event kind`);
    }
    for (const axis of AXES) {
      if (Math.abs(fieldAdjustment[axis]) > profile.field.limit + 0.001) {
        refuse(['lens', 'fieldAdjustment', axis], `is beyond the limit of ±${profile.field.limit}`);
      }
    }
  });
}
