// Entry of the command line.
import { CommanderError } from 'commander';
import { resolve } from 'node:path';
import { execute, EXIT } from './execute';
import { createProgram } from './program';

const args = process.argv.slice(2);
const program = createProgram(args, async ({ operation, input, library, json = false }) => {
  process.exitCode = await execute({ libraryFolder: resolve(library), operation, input }, json);
});

try {
  await program.parseAsync(args, { from: 'user' });
} catch (error) {
  if (!(error instanceof CommanderError)) throw error;
  process.exitCode = error.exitCode === 0 ? EXIT.done : EXIT.input;
}
