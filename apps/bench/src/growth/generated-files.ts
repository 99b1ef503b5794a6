import { createDice } from '../dice';
import { sentence } from '../story/generated-series';

/** A card with a lorebook. */
export function generateCard(entries: number): string {
  const dice = createDice(entries);
  const data = {
    name: `Keeper of ${entries}`,
    description: sentence(dice, 200),
    character_book: {
      entries: Array.from({ length: entries }, (_, index) => ({
        keys: [`place${index}`, `old name ${index}`],
        content: sentence(dice, 80),
        enabled: true,
        insertion_order: index,
      })),
    },
  };
  return JSON.stringify({ spec: 'chara_card_v2', data });
}

/** A SillyTavern chat, with a day's pause after every 30 turns. */
export function generateChat(turns: number): string {
  const dice = createDice(turns);
  const name = `Pilot of ${turns}`;
  const messages = Array.from({ length: turns }, (_, turn) => {
    const send_date = Date.UTC(2025, 0, 1 + Math.floor(turn / 30), 12, turn % 30);
    return [
      { name: 'Ada', is_user: true, send_date, mes: sentence(dice, dice.between(5, 30)) },
      { name, is_user: false, send_date, mes: sentence(dice, dice.between(20, 80)) },
    ];
  });
  return [{ user_name: 'Ada', character_name: name, chat_metadata: {} }, ...messages.flat()]
    .map((line) => JSON.stringify(line))
    .join('\n');
}
