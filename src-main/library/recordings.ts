import type { RecordingKind } from '@main/domain/recording';
import type { Library } from './library';

export interface RecordingSummary {
  id: number;
  name: string;
  kind: RecordingKind;
  frameCount: number;
  createdAt: string;
}

export function listRecordings({ db }: Library): RecordingSummary[] {
  return db
    .prepare<[], RecordingSummary>(
      'SELECT id, name, kind, frameCount, createdAt FROM recordings WHERE draftOwnerPid IS NULL ORDER BY id DESC',
    )
    .all();
}
