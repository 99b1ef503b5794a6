// Each gate says why it stays shut, or gives null.
import { counted, percent } from '@mien/faults';
import { keywordsOf, sharedCount, type PsycheParameters } from '@mien/psyche';
import { citableFor, type Archived, type Tracks } from './archive';
import { countEpisodes, countHigh, type Evidence } from './evidence';
import { PERSONA_FIELDS, RESISTANCE_OF, type PersonaField } from './fields';
import type { Persona } from './tree';

export function describeEvidence(entries: Evidence[]): string {
  const [all, high] = [counted(entries.length, 'entry', 'entries'), countHigh(entries)];
  return `${all} (${high} high) from ${counted(countEpisodes(entries), 'episode')}`;
}

/** What the citations for a field must amount to, in words. */
export function evidenceNeeded(parameters: PsycheParameters, field: PersonaField): string {
  const resistance = RESISTANCE_OF[field];
  if (resistance === 'low') {
    const high = counted(parameters.lowHighEntries, 'high entry', 'high entries');
    return `${high} or ${parameters.lowEntries} of any kind`;
  }
  const high = parameters[`${resistance}HighEntries`];
  const episodes = counted(parameters[`${resistance}Episodes`], 'episode');
  return `entries from ${episodes}${high > 0 ? `, ${high} of them high` : ''}`;
}

export function evidenceGate(
  parameters: PsycheParameters,
  field: PersonaField,
  cited: Evidence[],
): string | null {
  const resistance = RESISTANCE_OF[field];
  const suffices =
    resistance === 'low'
      ? countHigh(cited) >= parameters.lowHighEntries || cited.length >= parameters.lowEntries
      : countEpisodes(cited) >= parameters[`${resistance}Episodes`] &&
        countHigh(cited) >= parameters[`${resistance}HighEntries`];
  if (suffices) return null;
  return `It cites ${describeEvidence(cited)}, and needs ${evidenceNeeded(parameters, field)}.`;
}

export function cooldownGate(
  parameters: PsycheParameters,
  persona: Persona,
  field: PersonaField,
  episode: number,
): string | null {
  const { updatedIn } = persona[field];
  const cooldown = parameters[`${RESISTANCE_OF[field]}Cooldown`];
  if (updatedIn === null || episode - updatedIn >= cooldown) return null;
  return `The field changed in episode ${updatedIn}, and rests until episode ${updatedIn + cooldown}.`;
}

/** The share is rounded down, so that one just short of the limit does not read as the limit. */
function keepsTooLittle(share: number, what: string, limit: number): string {
  const kept = percent(Math.floor(share * 100 + 1e-9) / 100);
  return `It keeps ${kept} of the ${what}, and an incremental merge keeps ${percent(limit)}.`;
}

/** An incremental merge adds and refines, so most of the old value must still be there. */
export function mergeGate(
  { keptLength, keptWords }: PsycheParameters,
  before: string,
  value: string,
): string | null {
  const length = [...value].length / [...before].length;
  if (length < keptLength) return keepsTooLittle(length, 'length', keptLength);
  const distinctive = keywordsOf(before);
  const words = sharedCount(distinctive, keywordsOf(value)) / distinctive.size;
  return words < keptWords ? keepsTooLittle(words, 'distinctive words', keptWords) : null;
}

export interface OpenField {
  field: PersonaField;
  /** What it may cite of the evidence that bears on it. */
  evidence: Archived[];
  /** Whether that would pass its gate. */
  ripe: boolean;
}

/** The fields that are neither locked nor resting. */
export function openFields(
  parameters: PsycheParameters,
  persona: Persona,
  tracks: Tracks,
  episode: number,
): OpenField[] {
  return PERSONA_FIELDS.filter(
    (field) => !persona[field].locked && !cooldownGate(parameters, persona, field, episode),
  ).map((field) => {
    const evidence = citableFor(tracks, field).filter(({ fields }) => fields.includes(field));
    return { field, evidence, ripe: !evidenceGate(parameters, field, evidence) };
  });
}

/** The proposer is asked when there is new evidence, or a field with enough has just finished resting. */
export function isWorthProposing(
  parameters: PsycheParameters,
  persona: Persona,
  tracks: Tracks,
  episode: number,
): boolean {
  const open = openFields(parameters, persona, tracks, episode);
  return (
    (open.length > 0 && tracks.recent.some((entry) => entry.episode === episode)) ||
    open.some(({ field, ripe }) => ripe && cooldownGate(parameters, persona, field, episode - 1))
  );
}
