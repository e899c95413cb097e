import { counted } from '@main/domain/wording';
import { call } from '@renderer/backend/call';
import { useActions } from '@renderer/stores/actions';
import { useNotices } from '@renderer/stores/notices';
import { useEdits } from '../edits';
import { useFrame } from '../frame';
import { useTracks } from './tracks';
import { trackAction } from './use-track-actions';

/** It waits for earlier keys, and for the objects that are being followed. */
export function useConfirmAll(): void {
  const [notices, frame, edits, tracks] = [useNotices(), useFrame(), useEdits(), useTracks()];

  async function confirmAll(): Promise<void> {
    const { recording } = frame.place;
    await edits.inTurn(() => undefined);
    await tracks.followed();
    const { labels } = await call('track confirm-all', { recording });
    notices.show(`Confirmed ${counted(labels, 'label')}.`);
  }

  useActions([trackAction('confirmAll', 'Confirm all tracks', ['$mod+Enter'], confirmAll)]);
}
