import { declareAll } from './declarations/all';
import { program } from './program';

declareAll();

void program.parseAsync();
