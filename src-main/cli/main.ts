// Entry of the command line: one command for each operation.
import { defaultLibraryFolder } from '@main/library/default-folder';
import { operationNamed, operations } from '@main/operations';
import { fieldsOf } from '@main/operations/fields';
import { Command, CommanderError } from 'commander';
import { resolve } from 'node:path';
import { version } from '../../package.json';
import { declareFields } from './arguments';
import { execute, EXIT } from './execute';

const program = new Command('radardesk')
  .description('Label, augment, detect and review radar recordings. With no command, opens the app.')
  .version(version)
  .option('--library <folder>', 'The library, created when missing', defaultLibraryFolder())
  .option('--json', 'Print the result as one JSON object')
  .configureHelp({ showGlobalOptions: true })
  .exitOverride();

function groupNamed(name: string): Command {
  const commands = Object.keys(operations).filter(
    (other) => other.startsWith(`${name} `) && !operationNamed(other).isView,
  );
  return (
    program.commands.find((command) => command.name() === name) ??
    program
      .command(name, { hidden: commands.length === 0 })
      .description(commands.map((other) => other.split(' ')[1]).join(', '))
  );
}

for (const name of Object.keys(operations)) {
  const { summary, input, isView } = operationNamed(name);
  const [first, second] = name.split(' ');
  const command = (second ? groupNamed(first) : program)
    .command(second ?? first, { hidden: isView })
    .description(summary);
  // Reading a schema takes a moment, so commands that were not asked for go without their flags.
  if (!process.argv.includes(first)) continue;
  const readInput = declareFields(command, fieldsOf(input));
  command.action(async () => {
    const { library, json = false } = program.opts<{ library: string; json?: boolean }>();
    process.exitCode = await execute({ libraryFolder: resolve(library), operation: name, input: readInput() }, json);
  });
}

try {
  await program.parseAsync(process.argv, { from: 'node' });
} catch (error) {
  if (!(error instanceof CommanderError)) throw error;
  process.exitCode = error.exitCode === 0 ? EXIT.done : EXIT.input;
}
