// The stock stack: Apollo Server on Express, type-graphql, hydrated mongoose and DataLoader.
// It serves the part of Mien's schema that the suite asks for, from the same database.
import 'reflect-metadata';
import { ApolloServer } from '@apollo/server';
import { ApolloServerPluginCacheControlDisabled } from '@apollo/server/plugin/disabled';
import { expressMiddleware } from '@as-integrations/express5';
import { openStore } from '@mien/store';
import express from 'express';
import type { AddressInfo } from 'node:net';
import { buildSchema } from 'type-graphql';
import { createContext, type Context } from './context';
import { ShowcaseResolver } from './showcase.resolver';
import { TimelineResolver } from './timeline.resolver';

const store = await openStore(process.env.MONGODB_URI ?? '');
const apollo = new ApolloServer<Context>({
  schema: await buildSchema({ resolvers: [ShowcaseResolver, TimelineResolver] }),
  plugins: [ApolloServerPluginCacheControlDisabled()],
});
await apollo.start();

const server = express()
  .disable('etag')
  .use(
    '/graphql',
    express.json(),
    expressMiddleware(apollo, {
      context: ({ req }) => createContext(store, req.headers.authorization),
    }),
  )
  .listen(0, '127.0.0.1', () => {
    const { port } = server.address() as AddressInfo;
    console.log(JSON.stringify({ url: `http://127.0.0.1:${port}` }));
  });
