import { useQuery } from '@renderer/backend/use-query';
import { computed, onScopeDispose, shallowRef, watch, type Ref } from 'vue';
import { videoPlayer } from './video-player';

export interface CameraImage {
  recording: number;
  frame: number;
  bitmap: ImageBitmap;
}

/**
 * The camera's picture for a radar frame, ready for `drawImage`. While the next one loads the last one stays, and
 * `isCurrent` is false: accept no drawing on it then. `absence` says why a frame has no picture.
 */
export function useCameraImage(place: () => { recording: number; frame: number } | undefined): {
  bitmap: Readonly<Ref<ImageBitmap | undefined>>;
  isCurrent: Readonly<Ref<boolean>>;
  absence: Readonly<Ref<string | undefined>>;
} {
  const { data, error } = useQuery('camera image', place);
  const shown = shallowRef<CameraImage>();
  const decodingFailure = shallowRef<string>();

  const player = videoPlayer();
  onScopeDispose(player.close);

  let isDecoding = false;
  /** One picture at a time. Each is shown under its own frame, and those asked for meanwhile are skipped. */
  async function decodeLatest(): Promise<void> {
    isDecoding = true;
    const answer = data.value;
    const decoding = answer?.video
      ? player.pictureAt(answer.recording, answer.video)
      : answer?.image && decode(answer.image);
    const outcome = await decoding?.catch((failure: Error) => failure.message);
    const bitmap = typeof outcome === 'string' ? undefined : outcome;
    decodingFailure.value = typeof outcome === 'string' ? outcome : undefined;
    shown.value?.bitmap.close();
    shown.value = answer && bitmap && { recording: answer.recording, frame: answer.frame, bitmap };
    isDecoding = false;
    if (answer !== data.value) await decodeLatest();
  }
  watch(data, () => isDecoding || decodeLatest());

  const isOfRecording = (): boolean => shown.value !== undefined && shown.value.recording === place()?.recording;
  return {
    bitmap: computed(() => (isOfRecording() ? shown.value?.bitmap : undefined)),
    isCurrent: computed(() => isOfRecording() && shown.value?.frame === place()?.frame),
    absence: computed(
      () => error.value ?? (data.value?.video ? undefined : data.value?.absence) ?? decodingFailure.value,
    ),
  };
}

function decode({ bytes, mediaType }: { bytes: Uint8Array; mediaType: string }): Promise<ImageBitmap> {
  return createImageBitmap(new Blob([bytes as BlobPart], { type: mediaType })).catch(() =>
    Promise.reject(new Error('The picture for this frame is damaged.')),
  );
}
