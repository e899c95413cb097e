import type { Bridge } from '@main/protocol/bridge';
import { valueOf } from '@main/domain/errors';
import type { InputOf, OperationName, ResultOf } from '@main/operations';
import { inWindowWords } from '@main/protocol/window-words';

declare global {
  interface Window {
    radardesk: Bridge;
  }
}

export const bridge = window.radardesk;

/** Runs an operation. A job shows in the status bar meanwhile, and throws `Cancelled` if the user stops it. */
export async function call<Name extends OperationName>(name: Name, input: InputOf<Name>): Promise<ResultOf<Name>> {
  // Vue's reactive proxies cannot cross the bridge.
  const plainInput = JSON.parse(JSON.stringify(input));
  const outcome = await bridge.request('call', name, plainInput);
  const worded =
    'failure' in outcome
      ? { failure: { ...outcome.failure, message: inWindowWords(outcome.failure.message) } }
      : outcome;
  const result = valueOf(worded) as ResultOf<Name> & { warnings?: string[] };
  return result.warnings ? { ...result, warnings: result.warnings.map(inWindowWords) } : result;
}
