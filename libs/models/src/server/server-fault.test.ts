import { expect, test } from '@jest/globals';
import { APIConnectionError, APIError } from 'openai';
import { serverFault } from './server-fault';

const server = { baseUrl: 'http://gpu-box:8123/v1', model: 'small' };

test('a failed connection is told by its code, and not by its address', () => {
  const cause = Object.assign(new Error('getaddrinfo ENOTFOUND gpu-box'), { code: 'ENOTFOUND' });
  expect(serverFault(new APIConnectionError({ cause }), server).message).toBe(
    'The model server could not be reached (ENOTFOUND).',
  );
});

test.each([
  'gpu-box',
  'gpu-box:8123',
  'http://name:secret@inner.example/v1/chat',
  '10.1.2.3:8000',
  '[fd00::12]:8000',
  'vllm.default.svc:8000',
])("the address %s in a server's own words is left out", (address) => {
  const error = new APIError(502, { message: `No answer from ${address} in 30 s` }, '', undefined);
  expect(serverFault(error, server).message).toBe(
    'The model server reported an error (502 No answer from [address] in 30 s).',
  );
});
