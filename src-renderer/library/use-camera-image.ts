import { useQuery } from '@renderer/backend/use-query';
import { computed, shallowRef, watch, type Ref } from 'vue';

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

  watch(data, async (answer) => {
    const bitmap = answer?.image && (await decode(answer.image));
    if (answer !== data.value) return bitmap?.close();
    decodingFailure.value = answer?.image && !bitmap ? 'The picture for this frame is damaged.' : undefined;
    shown.value?.bitmap.close();
    shown.value = answer && bitmap && { recording: answer.recording, frame: answer.frame, bitmap };
  });

  const isOfRecording = (): boolean => shown.value !== undefined && shown.value.recording === place()?.recording;
  return {
    bitmap: computed(() => (isOfRecording() ? shown.value?.bitmap : undefined)),
    isCurrent: computed(() => isOfRecording() && shown.value?.frame === place()?.frame),
    absence: computed(() => error.value ?? data.value?.absence ?? decodingFailure.value),
  };
}

function decode({ bytes, mediaType }: { bytes: Uint8Array; mediaType: string }): Promise<ImageBitmap | undefined> {
  return createImageBitmap(new Blob([bytes as BlobPart], { type: mediaType })).catch(() => undefined);
}
