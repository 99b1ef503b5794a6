// Usage: node mien-hook.cjs FOLDER, with a hook's JSON on standard input.
import { writeSync } from 'node:fs';
import { json } from 'node:stream/consumers';
import { takeHookCall } from './take-hook-call';

/** SessionEnd has 1.5 s. What is not confirmed in time is sent again by a later hook. */
const PATIENCE_MS = Number(process.env.MIEN_HOOK_TIMEOUT_MS) || 1000;

async function main(): Promise<void> {
  const { output, trouble } = await takeHookCall(await json(process.stdin), {
    folder: process.argv[2] ?? '',
    projectFolder: process.env.CLAUDE_PROJECT_DIR,
    now: Date.now(),
    patienceMs: PATIENCE_MS,
  });
  if (output) writeSync(1, JSON.stringify(output));
  if (trouble) writeSync(2, `Mien's hook will send this later. ${trouble}\n`);
}

// Claude Code shows any other exit status than 0 as an error, and takes 2 as an order to block.
void main()
  .catch((error: Error) => {
    // The message of a syntax error would quote the input.
    const reason = error instanceof SyntaxError ? 'Its input is not JSON.' : error.message;
    writeSync(2, `Mien's hook: ${reason}\n`);
  })
  .finally(() => process.exit(0));
