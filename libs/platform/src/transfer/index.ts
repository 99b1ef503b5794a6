export * from './backup';
export * from './export-data';
export * from './import-data';
export { checkExport } from './check-export';
