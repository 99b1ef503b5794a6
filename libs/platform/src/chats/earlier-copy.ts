import type { Caller } from '../platform';
import type { SentChat } from './align';
import { digestChat, findChat, type FoundChat } from './find-chat';
import { MAX_MARKS, type ChatScope } from './marks';

/**
 * The timeline that holds a whole chat, or all of it but its end. Only the reply at which the timeline
 * ends may have been swiped since. A chat that differs before that is another.
 */
export async function findEarlierCopy(
  caller: Caller,
  scope: ChatScope,
  chat: SentChat,
): Promise<FoundChat | undefined> {
  const found = await findChat(caller, scope, digestChat(scope, chat));
  if (!found || found.past) return undefined;
  const { standing, toLive, replaces } = found.alignment;
  const known = standing.filter(({ turn }) => turn);
  const swiped = known.filter(({ isSwiped }) => isSwiped);
  const hasGrown = toLive.length > 0;
  const last = known.at(-1);
  const maySwipe = hasGrown && (known.length > 1 || !last?.turn?.reply) ? last : undefined;
  // Of a long timeline only the latest turns are compared.
  const startsAlike = known.length === standing.length || known.length >= MAX_MARKS / 2;
  const endsAlike = !hasGrown || replaces === undefined;
  return startsAlike && endsAlike && swiped.every((one) => one === maySwipe) ? found : undefined;
}
