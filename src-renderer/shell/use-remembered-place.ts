import { useRuns } from '@renderer/detect/use-runs';
import { useNavigation, type WorkspaceName } from '@renderer/stores/navigation';
import { until, useLocalStorage, watchDebounced } from '@vueuse/core';

interface Place {
  workspace: WorkspaceName;
  /** Tells the recording from one with the same id in another library. */
  createdAt?: string;
  recordingId?: number;
  frame: number;
  reviewedId?: number;
  datasetId?: number;
  screens?: Partial<Record<WorkspaceName, string>>;
}

const SETTLING_MS = 200;

/** The window opens where the user left it. */
export async function useRememberedPlace(): Promise<void> {
  const [navigation, runs] = [useNavigation(), useRuns()];
  const stored = useLocalStorage<Place>('place', { workspace: 'library', frame: 0 });
  const last = stored.value;
  watchDebounced(
    (): Place => {
      const { workspace, recording, frame, datasetId, screens } = navigation;
      return {
        workspace,
        createdAt: recording?.createdAt,
        recordingId: recording?.id,
        frame,
        datasetId,
        screens: { ...screens },
        reviewedId: runs.reviewed?.id,
      };
    },
    (place) => (stored.value = place),
    { debounce: SETTLING_MS },
  );

  const recordings = await until(() => navigation.recordings).toBeTruthy();
  const recording = recordings.find(({ id, createdAt }) => id === last.recordingId && createdAt === last.createdAt);
  const hasMoved = navigation.workspace !== 'library';
  if (!recording || hasMoved) return;
  navigation.go(last.workspace, { recordingId: recording.id, frame: last.frame });
  Object.assign(navigation.screens, last.screens);
  navigation.datasetId = last.datasetId;
  runs.reviewedId = last.reviewedId;
}
