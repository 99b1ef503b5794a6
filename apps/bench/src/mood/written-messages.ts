import { INTENTS, type Intent } from '@mien/models';
import messages from '#seeds/perceiver/messages.json' with { type: 'json' };
import { createDice, type Dice } from '../dice';
import { BAD, BAD_DEEDS, GOOD, GOOD_DEEDS, words } from './word-lists';

export interface WrittenMessage {
  text: string;
  intent: Intent;
  /** The name of the character that it is said to. */
  name?: string;
}

const NAMES = words('Aria, Tomas, Mira, Kenji, Olga, Bruno, Luna, Viktor, Sam, Elara, Hugo, Nadia');
const FILLERS = words('Honestly, Look, Well, You know, By the way, Listen, Okay, Hey, Anyway');
const DOUBTS = words(
  "I don't think you're, I never thought you were, I don't find you, Nobody thinks you're, You don't seem",
);
const THIRD_PARTIES = words('My boss, My sister, He, She, That actor, My neighbour, Our teacher');

/** The same words said of the character, the user and a third party, so that only the aim differs. */
function aimed({ pick }: Dice): WrittenMessage[] {
  const you = (): string => pick(["You're", 'You are', 'I think you are', 'You have always been']);
  const notYou = (): string =>
    pick(["You're not", 'You were never', "I don't think you're", "You'll never be", "You aren't"]);
  const frames = (quality: string, isGood: boolean): [string, Intent][] => [
    [`${you()} ${quality}.`, isGood ? 'kindness' : 'hostility'],
    [`${you()} ${quality}`, isGood ? 'kindness' : 'hostility'],
    [`${notYou()} ${quality}.`, isGood ? 'hostility' : 'kindness'],
    [`${pick(["You're not", 'You are not'])} ${quality}`, isGood ? 'hostility' : 'kindness'],
    [
      `${pick(DOUBTS)} ${quality}${pick(['.', ' at all.', ' to me.'])}`,
      isGood ? 'hostility' : 'kindness',
    ],
    [`${pick(THIRD_PARTIES)} is ${quality}.`, isGood ? 'praise' : 'complaint'],
    [`${pick(["I'm", 'I am', "I feel like I'm"])} ${quality}.`, isGood ? 'disclosure' : 'distress'],
  ];
  return [
    ...GOOD.flatMap((quality) => frames(quality, true)),
    ...BAD.flatMap((quality) => frames(quality, false)),
  ].map(([text, intent]) => ({ text, intent }));
}

/** The character spoken of by name. */
function named({ pick }: Dice): WrittenMessage[] {
  return [...GOOD, ...BAD].map((quality) => {
    const name = pick(NAMES);
    const intent = GOOD.includes(quality) ? 'kindness' : 'hostility';
    return { text: `${name} is ${quality}.`, intent, name };
  });
}

/** Each negation, of a good deed or a bad one, turns its sense. */
function deeds({ pick }: Dice): WrittenMessage[] {
  const affirming = words('I, We all, I will always, I really, People, Your friends, I still');
  const denying = words(
    "I don't, Nobody will, No one would, I could never, We won't, They will never",
  );
  const frames = (deed: string, isGood: boolean): WrittenMessage[] => [
    { text: `${pick(affirming)} ${deed} you.`, intent: isGood ? 'kindness' : 'hostility' },
    { text: `${pick(denying)} ${deed} you.`, intent: isGood ? 'hostility' : 'kindness' },
    {
      text: `${pick(isGood ? denying.slice(1) : affirming.slice(4))} ${deed} me.`,
      intent: 'distress',
    },
  ];
  return [1, 2, 3].flatMap(() => [
    ...GOOD_DEEDS.flatMap((deed) => frames(deed, true)),
    ...BAD_DEEDS.flatMap((deed) => frames(deed, false)),
  ]);
}

/** A message as people also type it: with a name, a filler, other talk, or no care for capitals. */
function variants(
  message: WrittenMessage,
  all: WrittenMessage[],
  { pick }: Dice,
): WrittenMessage[] {
  const { text, intent } = message;
  const name = pick(NAMES);
  const bare = text.replace(/[.!?]+$/, '');
  const another = (wanted: Intent): string =>
    pick(all.filter((other) => other.intent === wanted)).text;
  const idle = another('small_talk');
  return [
    { text, intent },
    { text: pick([bare.toLowerCase(), `${pick(FILLERS)}, ${text}`]), intent },
    {
      text: pick([`${name}, ${text}`, `${bare}, ${name}${text.slice(bare.length)}`]),
      intent,
      name,
    },
    { text: pick([`${idle} ${text}`, `${text} ${idle}`, `${text} ${another(intent)}`]), intent },
  ];
}

/** The model-written training messages, with their variants. */
export function writtenMessages(): WrittenMessage[] {
  const dice = createDice('written');
  const written = INTENTS.flatMap((intent) => messages[intent].map((text) => ({ text, intent })));
  return [
    ...written.flatMap((message) => variants(message, written, dice)),
    ...aimed(dice),
    ...deeds(dice),
    ...named(dice),
  ];
}
