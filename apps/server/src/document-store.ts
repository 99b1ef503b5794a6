import type { DocumentStore } from '@apollo/server';
import type { DocumentNode } from 'graphql';
import { LRUCache } from 'lru-cache';

/** Of queries, all together. Parsed, a character takes up to 200 bytes. */
const KEPT_CHARACTERS = 500_000;
const LONGEST_KEPT = 20_000;

/**
 * Keeps parsed queries. Apollo's own store does not count the text that each holds on to, so
 * queries with long comments would fill the memory.
 */
export function createDocumentStore(): DocumentStore {
  const documents = new LRUCache<string, DocumentNode>({
    maxSize: KEPT_CHARACTERS,
    maxEntrySize: LONGEST_KEPT,
    sizeCalculation: ({ loc }) => loc?.source.body.length ?? 1,
  });
  return {
    get: async (key) => documents.get(key),
    set: async (key, document) => void documents.set(key, document),
    delete: async (key) => documents.delete(key),
  };
}
