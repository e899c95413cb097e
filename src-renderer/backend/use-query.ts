import type { InputOf, OperationName, ResultOf } from '@main/operations';
import { refDebounced } from '@vueuse/core';
import { ref, shallowRef, watch, type Ref, type ShallowRef } from 'vue';
import { bridge, call } from './call';

export interface Query<Result> {
  /** The last answer stays until the next one arrives, so that views do not flicker. */
  data: ShallowRef<Result | undefined>;
  error: Ref<string | undefined>;
  isLoading: Ref<boolean>;
}

interface Following {
  followsEdits?: boolean;
  editDelayMs?: number;
  /** In place of every edit. */
  follows?(): unknown;
}

const libraryVersion = ref(0);
bridge.on('libraryChanged', () => libraryVersion.value++);

/**
 * Keeps a query's answer current: it asks again when the input changes and, unless told otherwise, after any edit.
 * One request is under way at a time, so scrubbing skips inputs instead of queueing them. No input, no answer.
 * With `editDelayMs`, a slow query lets the quick ones answer an edit first. With `follows`, it asks again when that changes.
 */
export function useQuery<Name extends OperationName>(
  name: Name,
  input: () => InputOf<Name> | undefined,
  { followsEdits = true, editDelayMs = 0, follows }: Following = {},
): Query<ResultOf<Name>> {
  const data = shallowRef<ResultOf<Name>>();
  const error = ref<string>();
  const isLoading = ref(false);
  const version =
    editDelayMs > 0 ? refDebounced(libraryVersion, editDelayMs, { maxWait: 10 * editDelayMs }) : libraryVersion;
  const question = (): string => JSON.stringify([input(), follows ? follows() : followsEdits && version.value]);

  async function ask(): Promise<void> {
    const [asked, given] = [question(), input()];
    isLoading.value = true;
    try {
      data.value = given && (await call(name, given));
      error.value = undefined;
    } catch (failure) {
      data.value = undefined;
      error.value = (failure as Error).message;
    }
    if (asked === question()) isLoading.value = false;
    else await ask();
  }

  watch(question, () => isLoading.value || ask(), { immediate: true });
  return { data, error, isLoading };
}
