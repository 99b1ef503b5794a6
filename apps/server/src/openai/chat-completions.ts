import { parseInput } from '@mien/faults';
import { completeChat, type ChatCompletion } from '@mien/platform';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { isUtf8 } from 'node:buffer';
import { randomUUID } from 'node:crypto';
import { PassThrough } from 'node:stream';
import { z } from 'zod';
import { callerOf } from '../require-key';
import { openaiErrorOf } from './openai-errors';

const deliverySchema = z.object({
  model: z.string(),
  stream: z.boolean().nullish(),
  stream_options: z.object({ include_usage: z.boolean().nullish() }).nullish(),
});

function usageOf({ promptTokens, replyTokens }: ChatCompletion): object {
  return {
    prompt_tokens: promptTokens,
    completion_tokens: replyTokens,
    total_tokens: promptTokens + replyTokens,
  };
}

function choiceOf(part: object, completion?: ChatCompletion): object[] {
  const reason = completion && (completion.cutOff ? 'length' : 'stop');
  return [{ index: 0, ...part, logprobs: null, finish_reason: reason ?? null }];
}

/** Node reads a header as Latin-1, and a name is sent as UTF-8. */
function userHeaderOf({ headers }: FastifyRequest): string | undefined {
  const user = headers['x-mien-user'];
  if (typeof user !== 'string') return undefined;
  const bytes = Buffer.from(user, 'latin1');
  return isUtf8(bytes) ? bytes.toString() : user;
}

export async function postChatCompletion(
  request: FastifyRequest,
  reply: FastifyReply,
): Promise<unknown> {
  const { model, stream, stream_options: options } = parseInput(deliverySchema, request.body, '');
  const caller = callerOf(request);
  const asked = { body: request.body, user: userHeaderOf(request) };
  const common = {
    id: `chatcmpl-${randomUUID()}`,
    created: Math.floor(caller.now() / 1000),
    model,
  };

  if (!stream) {
    const completion = await completeChat(caller, asked);
    const message = { role: 'assistant', content: completion.reply, refusal: null };
    return {
      ...common,
      object: 'chat.completion',
      choices: choiceOf({ message }, completion),
      usage: usageOf(completion),
      mien: completion.turn,
    };
  }

  // Nothing is sent before the first words, so that an early failure has its status.
  let events: PassThrough | undefined;
  const send = (data: object): unknown => events?.write(`data: ${JSON.stringify(data)}\n\n`);
  const usage = options?.include_usage ? null : undefined;
  const sendChunk = (fields: object): unknown =>
    send({ ...common, object: 'chat.completion.chunk', usage, ...fields });
  try {
    const completion = await completeChat(caller, asked, (content) => {
      if (!events) {
        events = new PassThrough();
        void reply
          .type('text/event-stream; charset=utf-8')
          .header('x-accel-buffering', 'no')
          .send(events);
        sendChunk({ choices: choiceOf({ delta: { role: 'assistant', content: '' } }) });
      }
      sendChunk({ choices: choiceOf({ delta: { content } }) });
    });
    sendChunk({ choices: choiceOf({ delta: {} }, completion), mien: completion.turn });
    if (options?.include_usage) sendChunk({ choices: [], usage: usageOf(completion) });
    events?.end('data: [DONE]\n\n');
  } catch (error) {
    if (!events) throw error;
    send(openaiErrorOf(error, reply).body);
    events.end();
  }
  return reply;
}
