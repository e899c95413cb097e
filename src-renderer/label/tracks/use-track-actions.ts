import { ENDINGS } from '@main/domain/labels/track';
import { counted } from '@main/domain/wording';
import { call } from '@renderer/backend/call';
import { useActions, type Action } from '@renderer/stores/actions';
import { useNotices } from '@renderer/stores/notices';
import { useEdits } from '../edits';
import { useFrame } from '../frame';
import { useSelection } from '../selection';
import { useTracks } from './tracks';

export function trackAction(id: string, label: string, keys: string[], run: Action['run']): Action {
  return { id: `track.${id}`, menu: 'Track', label, keys, run };
}

/** What can be done to the selected track. The keys are CVAT's, where it has one. */
export function useTrackActions(): void {
  const notices = useNotices();
  const [frame, selection, edits, tracks] = [useFrame(), useSelection(), useEdits(), useTracks()];

  /** Any label of the selected object: its track may have none in this frame. */
  const anyLabelId = (): number | undefined =>
    selection.label?.id ?? tracks.details?.frames[0].label ?? selection.chosen.id;

  /** The selection is read once earlier keys have done their work. Long work does not hold up later keys. */
  function needing<Subject>(
    subjectOf: () => Subject | undefined,
    noun: string,
    run: (subject: Subject) => unknown,
  ): Action['run'] {
    return async (): Promise<unknown> => {
      const subject = await edits.inTurn(subjectOf);
      return subject === undefined ? notices.show(`Select a ${noun} first.`) : run(subject);
    };
  }
  const onLabel = (run: (label: number) => unknown): Action['run'] => needing(anyLabelId, 'labelled object', run);
  const onTrack = (run: (track: number) => unknown): Action['run'] => needing(() => selection.trackId, 'track', run);

  async function follow(label: number): Promise<void> {
    for (const { added, firstFrame, lastFrame, back, forward } of await tracks.follow(label)) {
      notices.show(
        `Added ${counted(added, 'label')}: back to frame ${firstFrame}, where ${ENDINGS[back]}, and on to ${lastFrame}, where ${ENDINGS[forward]}.`,
      );
    }
  }

  async function confirm(track: number, lastFrame?: number): Promise<void> {
    edits.foresee((label) => label.trackId === track && label.frame <= (lastFrame ?? Infinity), { isConfirmed: true });
    await call('track confirm', { track, lastFrame });
  }

  async function remove(track: number, frames?: { firstFrame?: number; lastFrame?: number }): Promise<void> {
    const { labels } = await call('track remove', { track, ...frames });
    notices.show(`Deleted ${counted(labels, 'label')}.`);
  }

  async function merge(other: number): Promise<void> {
    const label = tracks.mergingId;
    tracks.mergingId = label === undefined ? other : undefined;
    if (label === undefined || label === other) return;
    const { track, dropped } = await call('track merge', { label, other });
    selection.chosen = { trackId: track };
    if (dropped > 0) notices.show(`Merged. ${counted(dropped, 'frame')} had a label in both, and kept one.`);
  }

  async function toggleKeyframe(label: number): Promise<void> {
    const { id, trackId } = await call('track keyframe', { label, frame: frame.place.frame });
    selection.chosen = { id, trackId };
  }

  async function align(label: number): Promise<void> {
    const { labels } = await call('track align', { label });
    notices.show(`Applied this box to ${counted(labels, 'label')}.`);
  }

  const confirmSelected = onLabel((id) =>
    selection.trackId ? confirm(selection.trackId) : call('label confirm', { labels: [id] }),
  );
  const confirmSoFar = onTrack((track) => confirm(track, frame.place.frame));
  const interpolate = onTrack((track) => call('track interpolate', { track }));
  const start = onTrack((track) => frame.place.frame > 0 && remove(track, { lastFrame: frame.place.frame - 1 }));
  const end = onTrack((track) => remove(track, { firstFrame: frame.place.frame }));
  const split = onTrack((track) => call('track split', { track, frame: frame.place.frame }));

  useActions([
    trackAction('follow', 'Follow both ways', ['t', '$mod+b'], onLabel(follow)),
    trackAction('confirm', 'Confirm track', ['Enter'], confirmSelected),
    trackAction('confirmSoFar', 'Confirm track up to this frame', ['Shift+Enter'], confirmSoFar),
    trackAction('keyframe', 'Set or clear keyframe', ['k'], onLabel(toggleKeyframe)),
    trackAction(
      'align',
      'Apply this box to the whole track',
      ['Shift+k'],
      needing(() => selection.label?.id, 'label', align),
    ),
    trackAction('interpolate', 'Interpolate gaps', ['i'], interpolate),
    trackAction('start', 'Start track here', ['Shift+o'], start),
    trackAction('end', 'End track here', ['o'], end),
    trackAction('split', 'Split track here', ['Alt+KeyM'], split),
    trackAction('merge', 'Merge tracks', ['m'], onLabel(merge)),
    trackAction('delete', 'Delete track', ['Shift+Delete'], onTrack(remove)),
  ]);
}
