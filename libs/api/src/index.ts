export * from './schema';
export * from './format-error';
export * from './query-limits';
export * from './execute-operation';
