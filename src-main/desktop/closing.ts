import type { JobQueue } from '@main/jobs/queue';
import { dialog, type BrowserWindow } from 'electron';

/** Closing the window ends its jobs, so ask first, and let them save what they can. */
export function stopJobsBeforeClosing(window: BrowserWindow, jobs: JobQueue): void {
  window.on('close', async (event) => {
    if (jobs.activeCount() === 0) return;
    event.preventDefault();
    const { response } = await dialog.showMessageBox(window, {
      type: 'question',
      message: 'A job is still running. Stop it and quit?',
      buttons: ['Stop and quit', 'Keep working'],
      defaultId: 1,
      cancelId: 1,
    });
    if (response !== 0) return;
    await jobs.cancelAll();
    window.destroy();
  });
}
