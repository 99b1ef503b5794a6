import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { CHECKOUT } from '../checkout';
import { withScratchFolder } from '../scratch-server';

const FAILOVER_MS = 60_000;

/** What cannot run on a cluster: a file, or the tests whose names hold some words. */
export const ONE_SERVER_TESTS: { file?: string; words?: string; reason: string }[] = [
  {
    file: 'serve',
    reason: '`serve.test.ts`, which is about a server that starts a mongod of its own.',
  },
  {
    words: 'kills of the server and of mongod',
    reason: 'The short form of `bench faults`, which kills a mongod of its own.',
  },
  {
    words: 'with as little reading among many chats',
    reason:
      "One that counts the rows that a single mongod reads, which a cluster's router does not tell.",
  },
];

export interface TestFigures {
  passed: number;
  /** The tests, and the files that could not run. */
  failed: string[];
  failovers: number;
}

interface JestResults {
  numPassedTests: number;
  testResults: {
    name: string;
    status: string;
    assertionResults: { status: string; fullName: string }[];
  }[];
}

function failuresIn({ testResults }: JestResults): string[] {
  return testResults.flatMap(({ name, status, assertionResults }) => {
    const failed = assertionResults.filter((test) => test.status === 'failed');
    if (failed.length > 0) return failed.map(({ fullName }) => fullName);
    return status === 'failed' ? [basename(name)] : [];
  });
}

/** Runs the end-to-end tests whose files match `only`. Each file gets two servers on the cluster. */
export function runTests(
  uri: string,
  only: string,
  failOver?: () => Promise<unknown>,
): Promise<TestFigures> {
  return withScratchFolder(async (folder) => {
    const file = join(folder, 'results.json');
    const leftOut = (by: 'file' | 'words'): string =>
      ONE_SERVER_TESTS.flatMap((test) => test[by] ?? []).join('|');
    const words = [
      '--experimental-vm-modules',
      '--disable-warning=ExperimentalWarning',
      'node_modules/jest/bin/jest.js',
      `/tests/(?!(${leftOut('file')})\\.test)(${only})`,
      `--testNamePattern=^(?!.*(${leftOut('words')}))`,
      '--forceExit',
      '--json',
      `--outputFile=${file}`,
    ];
    const env = { ...process.env, MIEN_TEST_CLUSTER: uri };
    const jest = spawn(process.execPath, words, { cwd: CHECKOUT, env, stdio: ['ignore', 2, 2] });
    let failovers = 0;
    const timer = setInterval(
      () => void failOver?.().then(() => (failovers += 1), Boolean),
      FAILOVER_MS,
    );
    await once(jest, 'exit');
    clearInterval(timer);
    const results = JSON.parse(readFileSync(file, 'utf8')) as JestResults;
    return { passed: results.numPassedTests, failed: failuresIn(results), failovers };
  });
}
