import { ENDINGS } from '@main/domain/track';
import { call } from '@renderer/backend/call';
import { counted } from '@renderer/components/format';
import { useActions, type Action } from '@renderer/stores/actions';
import { useNavigation } from '@renderer/stores/navigation';
import { useNotices } from '@renderer/stores/notices';
import { useFrame } from '../frame';
import { useEdits } from '../frames/edits';
import { useSelection } from '../selection';
import { useTracks } from './tracks';

/** The keys are CVAT's, where it has one. */
export function useTrackActions(): void {
  const [navigation, notices] = [useNavigation(), useNotices()];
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

  async function confirmAll(): Promise<void> {
    const { recording } = frame.place;
    await edits.inTurn(() => undefined);
    await tracks.followed();
    const { labels } = await call('track confirm-all', { recording });
    notices.show(`Confirmed ${counted(labels, 'label')}.`);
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

  function jump(by: 1 | -1, frames: number[]): void {
    const ahead = frames.filter((other) => by * (other - navigation.frame) > 0).sort((a, b) => by * (a - b));
    navigation.frame = ahead[0] ?? navigation.frame;
  }
  const keyframes = (): number[] =>
    tracks.details?.frames
      .filter(({ isKeyframe }, index, all) => isKeyframe || [0, all.length - 1].includes(index))
      .map((each) => each.frame) ?? [];
  const starts = (): number[] => [
    ...(tracks.all?.loneFrames ?? []),
    ...(tracks.all?.tracks.map(({ firstFrame }) => firstFrame) ?? []),
  ];

  const action = (id: string, label: string, keys: string[], run: Action['run']): Action => ({
    id: `track.${id}`,
    menu: 'Track',
    label,
    keys,
    run,
  });
  useActions([
    action('follow', 'Follow both ways', ['t', '$mod+b'], onLabel(follow)),
    action(
      'confirm',
      'Confirm track',
      ['Enter'],
      onLabel((id) => (selection.trackId ? confirm(selection.trackId) : call('label confirm', { labels: [id] }))),
    ),
    action(
      'confirmSoFar',
      'Confirm track up to this frame',
      ['Shift+Enter'],
      onTrack((track) => confirm(track, frame.place.frame)),
    ),
    action('confirmAll', 'Confirm all tracks', ['$mod+Enter'], confirmAll),
    action('keyframe', 'Set or clear keyframe', ['k'], onLabel(toggleKeyframe)),
    action(
      'interpolate',
      'Interpolate gaps',
      ['i'],
      onTrack((track) => call('track interpolate', { track })),
    ),
    action(
      'start',
      'Start track here',
      ['Shift+o'],
      onTrack((track) => frame.place.frame > 0 && remove(track, { lastFrame: frame.place.frame - 1 })),
    ),
    action(
      'end',
      'End track here',
      ['o'],
      onTrack((track) => remove(track, { firstFrame: frame.place.frame })),
    ),
    action(
      'split',
      'Split track here',
      ['Alt+KeyM'],
      onTrack((track) => call('track split', { track, frame: frame.place.frame })),
    ),
    action('merge', 'Merge tracks', ['m'], onLabel(merge)),
    action('delete', 'Delete track', ['Shift+Delete'], onTrack(remove)),
    action('previousKeyframe', 'Previous keyframe or end', ['e'], () => jump(-1, keyframes())),
    action('nextKeyframe', 'Next keyframe or end', ['r'], () => jump(1, keyframes())),
    action('previousStart', 'Previous frame with a new label', ['ArrowLeft'], () => jump(-1, starts())),
    action('nextStart', 'Next frame with a new label', ['ArrowRight'], () => jump(1, starts())),
  ]);
}
