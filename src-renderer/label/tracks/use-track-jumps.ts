import { useActions } from '@renderer/stores/actions';
import { useNavigation } from '@renderer/stores/navigation';
import { least } from 'd3-array';
import { useTracks } from './tracks';
import { trackAction } from './use-track-actions';

/** Keys that go to the frames where something happens. */
export function useTrackJumps(): void {
  const [navigation, tracks] = [useNavigation(), useTracks()];

  function jump(by: 1 | -1, frames: number[]): void {
    const ahead = frames.filter((frame) => by * (frame - navigation.frame) > 0);
    navigation.frame = least(ahead, (frame) => by * frame) ?? navigation.frame;
  }
  const keyframes = (): number[] =>
    tracks.details?.frames
      .filter(({ isKeyframe }, index, all) => isKeyframe || [0, all.length - 1].includes(index))
      .map(({ frame }) => frame) ?? [];
  const starts = (): number[] => [
    ...(tracks.all?.loneFrames ?? []),
    ...(tracks.all?.tracks.map(({ firstFrame }) => firstFrame) ?? []),
  ];

  useActions([
    trackAction('previousKeyframe', 'Previous keyframe or end', ['e'], () => jump(-1, keyframes())),
    trackAction('nextKeyframe', 'Next keyframe or end', ['r'], () => jump(1, keyframes())),
    trackAction('previousStart', 'Previous frame with a new label', ['ArrowLeft'], () => jump(-1, starts())),
    trackAction('nextStart', 'Next frame with a new label', ['ArrowRight'], () => jump(1, starts())),
  ]);
}
