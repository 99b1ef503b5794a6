import { z } from 'zod';
import { sum } from '../numbers';
import type { ExperiencePackage } from '../package/experience-package';
import { summarySchema } from '../package/package-file';
import { SHIPPED_PROFILES } from '../profile/shipped-profiles';
import type { AgentEvent } from '../receptor/event';
import { agentEventSchema } from '../receptor/event-schema';
import { distilEvents } from './distil';
import { workContextSchema } from './work-context-schema';

/** The model that the lenses of scripted sessions name as their origin. */
const SCRIPTED_MODEL = 'scripted';

export const MAX_SCRIPT_EVENTS = 10_000;

/** `12s verify failed`, `edit src/cart.ts`: maybe a wait, a kind, and maybe an outcome and a path. */
const LINE =
  /^(?:(?<wait>\d{1,5}) ?s\s+)?(?<kind>[a-z][a-z_]{0,31})(?:\s+(?<outcome>ok|failed|empty))?(?:\s+(?<path>\S*[./]\S*))?$/i;

const USUAL_WAIT_SECONDS = 10;

const line = z
  .string()
  .trim()
  .regex(LINE, 'must read like "verify failed" or "5s edit src/cart.ts"');

const repeated = z.strictObject({ repeat: z.int().min(1).max(1000), lines: z.array(line) });

type Part = string | z.output<typeof repeated>;

function readLine(text: string): { waitMs: number; event: AgentEvent } {
  const { wait = USUAL_WAIT_SECONDS, kind, outcome, path } = LINE.exec(text)?.groups ?? {};
  const event = { kind: kind?.toLowerCase(), outcome: outcome?.toLowerCase(), path };
  return { waitMs: Number(wait) * 1000, event: agentEventSchema.parse(event) };
}

function toEvents(parts: Part[], context: z.RefinementCtx): AgentEvent[] {
  const groups = parts.map((part) =>
    typeof part === 'string' ? { repeat: 1, lines: [part] } : part,
  );
  if (sum(groups.map(({ repeat, lines }) => repeat * lines.length)) > MAX_SCRIPT_EVENTS) {
    context.addIssue({ code: 'custom', message: `must be at most ${MAX_SCRIPT_EVENTS} events` });
    return z.NEVER;
  }
  let at = 0;
  return groups
    .flatMap(({ repeat, lines }) =>
      Array<ReturnType<typeof readLine>[]>(repeat).fill(lines.map(readLine)).flat(),
    )
    .map(({ waitMs, event }) => ({ ...event, at: (at += waitMs) }));
}

/** Events as short lines, and groups of lines that repeat. */
export const eventLinesSchema = z.array(z.union([line, repeated])).transform(toEvents);

/** A scripted session. */
export const sessionScriptSchema = z.object({
  /** A sentence that goes before the generated summary. */
  about: summarySchema,
  profile: z.enum(SHIPPED_PROFILES.map(({ name }) => name)),
  workContext: workContextSchema.optional(),
  events: eventLinesSchema,
});

export type SessionScript = z.output<typeof sessionScriptSchema>;

/** Puts a script through the receptor and the gates, which it has to pass like any session. */
export function distilScript({
  about,
  profile: name,
  workContext,
  events,
}: SessionScript): ExperiencePackage {
  const profile = SHIPPED_PROFILES.find((shipped) => shipped.name === name);
  const verdict = profile && distilEvents(profile, events, { model: SCRIPTED_MODEL, workContext });
  if (!verdict?.experiencePackage) throw new Error(`${about} ${verdict?.rejection.message}`);
  const { experiencePackage } = verdict;
  return {
    ...experiencePackage,
    summary: summarySchema.parse(`${about} ${experiencePackage.summary}`),
  };
}
