import { InputError } from '@main/domain/errors';
import { requireFrame } from '@main/domain/recording';
import { counted } from '@main/domain/wording';
import { withAuthors } from '@main/library/campaign/items';
import { addComment, listComments, listCompleteFrames, markFrames, removeComment } from '@main/library/campaign/notes';
import { setUserName, userName } from '@main/library/campaign/people';
import { undoable } from '@main/library/history';
import { openRecording } from '@main/library/recordings/open';
import { findRecording } from '@main/library/recordings/recordings';
import { findId } from '@main/library/references';
import { verdictOfDetection } from '@main/library/runs/verdicts';
import { range } from 'd3-array';
import { z } from 'zod';
import { displayName, frameIndex, oneRecording } from '../inputs';
import { defineOperation } from '../operation';

const LONGEST_COMMENT = 4000;

export const noteOperations = {
  'user show': defineOperation({
    summary: 'Say which name your work goes under',
    kind: 'query',
    input: z.object({}),
    run: (_, { library }) => ({ name: userName(library) }),
  }),

  'user set': defineOperation({
    summary: "Give the name that your work goes under, in place of your account's",
    kind: 'edit',
    input: z.object({ name: displayName.meta({ title: 'Your name', isPositional: true }) }),
    run({ name }, { library }) {
      setUserName(library, name);
      return { name: userName(library) };
    },
  }),

  'verdict authors': defineOperation({
    summary: 'Say who gave the verdict that holds for a detection',
    kind: 'query',
    isView: true,
    input: z.object({ detection: z.int().meta({ title: 'Detection', isPositional: true }) }),
    run({ detection }, { library }) {
      const found = verdictOfDetection(library, detection);
      return { verdict: found && withAuthors(library, found.recordingId, 'verdicts', [found])[0] };
    },
  }),

  'comment add': defineOperation({
    summary: 'Comment on a recording, or on one of its frames',
    kind: 'edit',
    input: oneRecording.extend({
      text: z.string().trim().min(1).max(LONGEST_COMMENT).meta({ title: 'Comment', isPositional: true }),
      frame: frameIndex.optional().meta({ title: 'Frame', description: 'That it is about' }),
    }),
    run({ text, frame, ...input }, { library }) {
      const recording = findRecording(library, input.recording);
      if (frame !== undefined) requireFrame(recording, frame);
      return { comment: undoable(library, { title: 'comment' }, () => addComment(library, recording.id, text, frame)) };
    },
  }),

  'comment list': defineOperation({
    summary: "List a recording's comments",
    kind: 'query',
    input: oneRecording,
    run: ({ recording }, { library }) => ({
      comments: listComments(library, findId(library, 'recordings', recording)),
    }),
  }),

  'comment remove': defineOperation({
    summary: 'Delete a comment',
    kind: 'edit',
    input: z.object({ comment: z.int().meta({ title: 'Comment', description: 'Its id', isPositional: true }) }),
    run({ comment }, { library }) {
      undoable(library, { title: 'delete a comment' }, () => removeComment(library, comment));
      return { removed: comment };
    },
  }),

  'frame complete': defineOperation({
    summary: 'Mark frames as complete: every object in them is labelled',
    kind: 'edit',
    input: oneRecording.extend({
      frame: frameIndex,
      lastFrame: frameIndex.optional().meta({ title: 'Last frame', description: 'To mark all up to this one' }),
      clear: z.boolean().default(false).meta({ title: 'Take the mark away' }),
    }),
    run({ frame, lastFrame = frame, clear, ...input }, { library }) {
      const recording = openRecording(library, input.recording);
      if (lastFrame < frame) throw new InputError('The last frame must not come before the first.');
      requireFrame(recording, lastFrame);
      const frames = range(frame, lastFrame + 1);
      const title = `mark ${counted(frames.length, 'frame')} ${clear ? 'incomplete' : 'complete'}`;
      undoable(library, { title, recordingId: recording.id, frame }, () =>
        markFrames(library, recording.id, frames, !clear),
      );
      return { frames: frames.length };
    },
  }),

  'frame completed': defineOperation({
    summary: 'List the frames that are marked complete',
    kind: 'query',
    input: oneRecording,
    run: ({ recording }, { library }) => ({
      frames: listCompleteFrames(library, findId(library, 'recordings', recording)),
    }),
  }),
};
