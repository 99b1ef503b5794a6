import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { lineSchema, modelNameSchema } from './word-schemas';

test.each([
  ['qwen3:8b', 'qwen3:8b'],
  ['meta-llama/Llama-3.1-8B', 'meta-llama/Llama-3.1-8B'],
  ['/home/name/models/qwen.gguf', 'qwen.gguf'],
  ['C:\\Users\\name\\qwen.gguf', 'qwen.gguf'],
  ['~/models/qwen/', 'qwen'],
  ['openai//srv/models/qwen', 'qwen'],
  ['ollama:/home/name/qwen', 'qwen'],
])('the model %s is named %s', (given, name) => {
  expect(modelNameSchema.parse(given)).toBe(name);
});

test.each(['', '/', 'a\nb', 'm'.repeat(101)])('%j is no model name', (name) => {
  expect(modelNameSchema.safeParse(name).success).toBe(false);
});

test('a line loses colour codes, breaks and changes of direction, and keeps its words', () => {
  expect(lineSchema(50).parse(' \u001b[1;32mGrün\u001b[0m\r\n<b>👩‍💻</b>\u202e [5m] ')).toBe(
    'Grün <b>👩‍💻</b> [5m]',
  );
});

test('a line that was accepted is accepted again unchanged', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'binary' }), (text) => {
      const line = lineSchema(100).parse(`a${text}`);
      expect(lineSchema(100).parse(line)).toBe(line);
    }),
  );
});
