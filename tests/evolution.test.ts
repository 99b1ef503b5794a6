import { describe } from '@jest/globals';
import { testCompanion } from './evolution/companion';
import { readerSettings, testEvolving } from './evolution/evolving';
import { testSerial } from './evolution/serial';
import { useModelServer } from './support/conversation';
import { useServer } from './support/test-server';

// One file, so that all parts share one server.
const model = useModelServer();
const server = useServer(() => readerSettings(model));
describe('the seeded serial', () => testSerial(server));
describe('evolving a story', () => testEvolving(server, model));
describe('a companion', () => testCompanion(server, model));
