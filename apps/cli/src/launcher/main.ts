#!/usr/bin/env node
import { runChunk } from './run-chunk';

/** The program's first chunk, from this folder. The build fills it in. */
declare const FIRST_CHUNK: string;

runChunk(`${import.meta.dirname}/${FIRST_CHUNK}`);
