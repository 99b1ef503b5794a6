import type { FastifyInstance } from 'fastify';
import { setImmediate } from 'node:timers/promises';

const DRAIN_MS = 10_000;

declare module 'fastify' {
  interface FastifyInstance {
    /** For work whose answer goes over a socket: closing leaves sockets open until it has ended. */
    holdSockets(ended: Promise<unknown>): void;
  }
}

/**
 * Makes closing wait for running requests, and no longer. By itself Fastify also waits for their
 * connections to time out afterwards, and for any client that has stalled.
 */
export function drainOnClose(app: FastifyInstance): void {
  let closing = false;
  const holds = new Set<Promise<unknown>>();
  app.decorate('holdSockets', (ended: Promise<unknown>) => {
    holds.add(ended);
    void ended.then(() => holds.delete(ended));
  });
  app.addHook('preClose', async () => {
    closing = true;
    setTimeout(() => {
      app.server.closeAllConnections();
      app.websocketServer.clients.forEach((socket) => socket.terminate());
    }, DRAIN_MS).unref();
    await Promise.all(holds);
    // An operation's last message is sent just after it has ended.
    await setImmediate();
  });
  app.addHook('onSend', (_request, reply, _payload, done) => {
    if (closing) reply.header('connection', 'close');
    done();
  });
}
