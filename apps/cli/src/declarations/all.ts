import { program } from '../program';
import { declareAgents } from './agents';
import { declareCharacters } from './characters';
import { declareChoosing } from './choosing';
import { declareData } from './data';
import { declareEvolution } from './evolution';
import { declareLenses } from './lenses';
import { declareMemories } from './memories';
import { declareSetup } from './setup';
import { declareStories } from './stories';

const GROUPS = {
  'Server and keys': declareSetup,
  'Files and backups': declareData,
  'Characters and timelines': declareCharacters,
  Memory: declareMemories,
  Agents: declareAgents,
  'Lenses and the showcase': declareLenses,
  'Choosing and tuning lenses': declareChoosing,
  Stories: declareStories,
  Evolution: declareEvolution,
};

export function declareAll(): void {
  for (const [heading, declare] of Object.entries(GROUPS)) {
    program.commandsGroup(`${heading}:`);
    declare();
  }
}
