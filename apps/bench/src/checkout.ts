import { createRequire } from 'node:module';
import { dirname } from 'node:path';

/** The root folder of the checkout that the benchmarks were built in. */
export const CHECKOUT = dirname(createRequire(import.meta.url).resolve('#package'));
