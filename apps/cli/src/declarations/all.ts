import { declareCharacters } from './characters';
import { declareStories } from './stories';
import { declareEvolution } from './evolution';
import { declareAgents } from './agents';
import { declareChoosing } from './choosing';
import { declareData } from './data';
import { declareLenses } from './lenses';
import { declareMemories } from './memories';
import { declareSetup } from './setup';

export function declareAll(): void {
  declareSetup();
  declareCharacters();
  declareMemories();
  declareLenses();
  declareChoosing();
  declareData();
  declareStories();
  declareEvolution();
  declareAgents();
}
