import { declareCharacters } from './declarations/characters';
import { declareStories } from './declarations/stories';
import { declareEvolution } from './declarations/evolution';
import { declareAgents } from './declarations/agents';
import { declareChoosing } from './declarations/choosing';
import { declareData } from './declarations/data';
import { declareLenses } from './declarations/lenses';
import { declareMemories } from './declarations/memories';
import { declareSetup } from './declarations/setup';
import { program } from './program';

declareSetup();
declareCharacters();
declareMemories();
declareLenses();
declareChoosing();
declareData();
declareStories();
declareEvolution();
declareAgents();

void program.parseAsync();
