export * from './fault';
export * from './parse-input';
export * from './parse-json-file';
export * from './wording';
