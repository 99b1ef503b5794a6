import { Fault } from '@mien/faults';
import { z } from 'zod';
import { parseEmbeddedJson } from '../json/embedded-json';
import { isEntry } from '../json/entry';
import { cardOf, listOf, objectField, textField, textsField } from './card';
import { readChatDate } from './chat-date';
import { toTurns, type LoggedMessage, type Reading, type ReadOptions } from './reading';

/** A label is a name such as `about_user`, or a path such as `system/persona/interests`. */
const OF_THE_USER = /(^|[\W_])(human|user)($|[\W_])/i;
const OF_A_PERSONA = /(^|[\W_])(persona|personality|soul)($|[\W_])/i;

/** Whether a block says who the agent is. Any other may hold what it has learned of its user. */
function isOfTheAgent(label: string): boolean {
  return OF_A_PERSONA.test(label) && !OF_THE_USER.test(label);
}

/** Letta's own system prompts explain its tools, which the character no longer has. */
const LETTAS_OWN = /^\s*(<base_instructions>|You are (Letta|MemGPT))/;

const blocksSchema = listOf(z.object({ id: textField, label: textField, value: textField }));

const messageSchema = z.object({
  role: z.string(),
  created_at: textField,
  content: z
    .union([
      z.string(),
      listOf(z.object({ type: z.literal('text').optional(), text: z.string() })).transform(
        (parts) => parts.map(({ text }) => text).join('\n'),
      ),
    ])
    .catch(''),
  tool_calls: listOf(z.object({ function: z.object({ name: z.string(), arguments: z.string() }) })),
});

/** Tools and their environment variables are never read. */
const agentSchema = z.object({
  name: textField,
  description: textField,
  system: textField,
  agent_type: textField,
  block_ids: textsField,
  memory_blocks: blocksSchema,
  core_memory: blocksSchema,
  messages: listOf(messageSchema),
});

type Agent = z.output<typeof agentSchema>;

/** Older agents get the user's words wrapped in JSON, among heartbeats and other events. */
function userText(content: string): string {
  const event = parseEmbeddedJson(content);
  if (!isEntry(event) || !('type' in event && 'time' in event)) return content;
  return event.type === 'user_message' ? textField.parse(event.message) : '';
}

/** An agent that speaks through `send_message` has only its thoughts in `content`. */
function spokenText({ agent_type }: Agent, { content, tool_calls }: Agent['messages'][0]): string {
  const sent = tool_calls
    .filter((call) => call.function.name === 'send_message')
    .map((call) => objectField.parse(parseEmbeddedJson(call.function.arguments)).message);
  if (sent.length > 0) return sent.map((text) => textField.parse(text)).join('\n\n');
  return tool_calls.length === 0 || agent_type === 'letta_v1_agent' ? content : '';
}

function conversationOf(agent: Agent): LoggedMessage[] {
  return agent.messages
    .filter(({ role }) => role === 'user' || role === 'assistant')
    .map((message) => ({
      fromUser: message.role === 'user',
      text: message.role === 'user' ? userText(message.content) : spokenText(agent, message),
      at: readChatDate(message.created_at, 'UTC'),
    }));
}

/** An agent file: a list of agents beside their blocks or, in the first format, one agent. */
export function readLetta(record: Record<string, unknown>, { warn }: ReadOptions): Reading {
  const agents = listOf(agentSchema).parse(record.agents ?? [record]);
  const agent = agents.find(({ agent_type }) => !agent_type.includes('sleeptime')) ?? agents[0];
  if (!agent) throw new Fault('BAD_USER_INPUT', 'the agent file holds no agent.');
  if (agents.length > 1)
    warn(`The file holds ${agents.length} agents. Only "${agent.name}" is read.`);

  const ids = new Set(agent.block_ids);
  const shared = blocksSchema.parse(record.blocks).filter(({ id }) => ids.has(id));
  const blocks = [...shared, ...agent.memory_blocks, ...agent.core_memory].filter(({ value }) =>
    value.trim(),
  );
  const own = blocks.filter(({ label }) => isOfTheAgent(label));
  const memories = blocks
    .filter(({ label }) => !isOfTheAgent(label))
    .map(({ label, value }) => ({ text: value.trim(), pinned: OF_THE_USER.test(label) }));
  const { greeting, turns } = toTurns(conversationOf(agent));
  const hasLived = turns.length > 0 || memories.length > 0;

  const card = cardOf({
    name: agent.name,
    description: own.map(({ value }) => value.trim()).join('\n\n') || agent.description,
    creator_notes: agent.description,
    system_prompt: LETTAS_OWN.test(agent.system) ? '' : agent.system,
    // The first message of an agent that has lived may speak of its user.
    first_mes: hasLived ? '' : greeting,
  });
  return {
    kind: 'card',
    format: 'Letta agent file',
    card,
    ...(hasLived && { chat: { userName: null, greeting, turns, memories } }),
  };
}
