import type { z } from 'zod';
import type { agentEventSchema } from './event-schema';

/** `empty` is a search that ran and found nothing. */
export const OUTCOMES = ['ok', 'failed', 'empty'] as const;

export type Outcome = (typeof OUTCOMES)[number];

export const MAX_SESSION_EVENTS = 250_000;

/** One thing that an agent did. It holds no command, prompt, output or file content. */
export type AgentEvent = z.output<typeof agentEventSchema>;
