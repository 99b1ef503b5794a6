import { Fault, percent } from '@mien/faults';
import type { EmotionProfile, Lens } from '@mien/lens';
import type { PackageRow } from '@mien/store';
import { areVersions, MAX_TRANSLATION_ERROR } from '@mien/tuning';
import { permit } from '../access/permit';
import { fit } from '../fitting/fit';
import { requireLens, savePackage } from '../packages/packages';
import type { Caller, Platform } from '../platform';
import { findProfile, profileOfLens } from '../profiles/profiles';

interface Errors {
  error: number;
  copiedError: number;
}

export type TranslationResult =
  ({ package: PackageRow } & Errors) | ({ message: string } & Partial<Errors>);

/** The lens's own profile, or why no translation can be tried. */
export async function translationSource(
  platform: Platform,
  lens: Lens,
  to: EmotionProfile,
): Promise<EmotionProfile | string> {
  const from = await profileOfLens(platform, lens);
  if (!from)
    return "This server lacks the lens's profile. Add its file, and the lens may be translated.";
  return areVersions(from, to)
    ? from
    : 'The two profiles have too few kinds of event or signals in common for a translation.';
}

/** Makes a new, private package whose lens hears under `profile` what the given one heard. */
export async function translateLens(
  caller: Caller,
  lensId: string,
  profile: string,
): Promise<TranslationResult> {
  permit(caller, 'writer');
  const [row, target] = await Promise.all([
    requireLens(caller, lensId),
    findProfile(caller, profile),
  ]);
  if (!target)
    throw new Fault(
      'BAD_USER_INPUT',
      `profile: there is no emotion profile with the name or hash "${profile}".`,
    );
  const { lens } = row.content;
  if (lens.origin.profileHash === target.hash)
    return { message: 'The lens was made under this profile, and can be worn as it is.' };
  const from = await translationSource(caller, lens, target.definition);
  if (typeof from === 'string') return { message: from };

  const { tags, flags, summary, content, links } = row;
  const source = { id: lensId, tags, flags, summary, content, links };
  const { experiencePackage, ...errors } = await fit('translate', {
    from,
    to: target.definition,
    source,
  });
  if (errors.error > MAX_TRANSLATION_ERROR) {
    const message = `The best translation gets ${percent(errors.error)} of the signals wrong, and the limit is ${percent(MAX_TRANSLATION_ERROR)}. The profiles differ by more than a lens can make up for.`;
    return { message, ...errors };
  }
  return {
    package: await savePackage(caller, caller.key.workspaceId, experiencePackage),
    ...errors,
  };
}
