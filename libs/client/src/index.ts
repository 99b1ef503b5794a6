export * from './all-nodes';
export * from './client';
export * from './graphql';
export * from './import-card';
export * from './reconnect';
export * from './subscribe';
