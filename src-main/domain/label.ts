import type { CameraBox } from './camera';
import type { RadarBox } from './place';

export type LabelOrigin = 'person' | 'imported' | 'interpolated' | 'suggested';

export interface Label extends RadarBox {
  id: number;
  recordingId: number;
  frame: number;
  classId: number;
  trackId?: number;
  cameraBox?: CameraBox;
  origin: LabelOrigin;
  isConfirmed: boolean;
}
