import { describe } from '@jest/globals';
import { testAsides } from './chat-apps/asides';
import { testCards } from './chat-apps/cards';
import { testOfficialClient } from './chat-apps/official-client';
import { testResentHistory } from './chat-apps/resent-history';
import { testUsers } from './chat-apps/users';
import { useModelServer } from './support/conversation';
import { useServer } from './support/test-server';

// One file, so that all parts share one server.
const model = useModelServer();
const server = useServer(() => ({
  OPENAI_BASE_URL: model.baseUrl,
  MIEN_CHAT_MODEL: 'scripted',
  MIEN_DRIFT: 'false',
}));
describe('the OpenAI-compatible endpoint', () => {
  describe('the official client', () => testOfficialClient(server, model));
  describe('a resent history', () => testResentHistory(server, model));
  describe('what is no turn', () => testAsides(server, model));
  describe('who the user is', () => testUsers(server, model));
});
describe('cards', () => testCards(server, model));
