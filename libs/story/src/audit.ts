// The audit lets one descriptor of a core field go on less evidence than the whole field needs.
import { counted } from '@mien/faults';
import type { PsycheParameters } from '@mien/psyche';
import { countHigh, type Evidence } from './evidence';

const SEPARATOR = /([,;.!?，；。、！？]\s*)/u;
const CONJUNCTION = /^(and|but)\s+/i;

export function isAuditDue({ audit, auditEvery }: PsycheParameters, episode: number): boolean {
  return audit && episode % auditEvery === 0;
}

export function auditGate(
  { auditHighEntries }: PsycheParameters,
  cited: Evidence[],
): string | null {
  if (countHigh(cited) >= auditHighEntries) return null;
  const high = counted(countHigh(cited), 'high entry', 'high entries');
  return `It cites ${high}, and the audit needs ${auditHighEntries}.`;
}

/** The phrases of a value, as its punctuation divides them. */
function descriptorsOf(value: string): string[] {
  const phrases = value.split(SEPARATOR).filter((_, index) => index % 2 === 0);
  return phrases.map((phrase) => phrase.trim().replace(CONJUNCTION, '')).filter(Boolean);
}

/** Null unless each of the two is one descriptor, and the value has the old one. */
export function exchangeDescriptor(value: string, old: string, fresh: string): string | null {
  const [[from, ...moreOld], [to, ...moreFresh]] = [descriptorsOf(old), descriptorsOf(fresh)];
  if (!from || !to || moreOld.length + moreFresh.length > 0) return null;
  const parts = value.split(SEPARATOR);
  const at = parts.findIndex(
    (part) => descriptorsOf(part)[0]?.toLowerCase() === from.toLowerCase(),
  );
  const part = parts[at];
  if (part === undefined) return null;
  return parts.with(at, (CONJUNCTION.exec(part)?.[0] ?? '') + to).join('');
}
