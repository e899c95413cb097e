<script setup lang="ts">
import { ImageDown } from '@lucide/vue';
import { call } from '@renderer/backend/call';
import { saveFile } from './save-file';

/** Saves every canvas of the panel that it stands in, as they lie on screen. */
const { title } = defineProps<{ title: string }>();

function pictureOf(panel: Element): string {
  const frame = (panel.lastElementChild ?? panel).getBoundingClientRect();
  const picture = Object.assign(document.createElement('canvas'), {
    width: frame.width * devicePixelRatio,
    height: frame.height * devicePixelRatio,
  });
  const painter = picture.getContext('2d') as CanvasRenderingContext2D;
  painter.scale(devicePixelRatio, devicePixelRatio);
  painter.fillStyle = getComputedStyle(document.body).backgroundColor;
  painter.fillRect(0, 0, frame.width, frame.height);
  painter.imageSmoothingEnabled = false;
  for (const canvas of panel.querySelectorAll('canvas')) {
    const { x, y, width, height } = canvas.getBoundingClientRect();
    if (canvas.width > 0 && canvas.height > 0) painter.drawImage(canvas, x - frame.x, y - frame.y, width, height);
  }
  return picture.toDataURL().split(',')[1];
}

function save(event: Event): Promise<void> {
  const png = pictureOf((event.target as Element).closest('section') as Element);
  return saveFile(`${title}.png`, (destination) => call('view save', { png, ...destination }));
}
</script>

<template>
  <button class="icon save" aria-label="Save as PNG" title="Save as PNG" @click="save"><ImageDown :size="14" /></button>
</template>

<style scoped>
button.save {
  width: 20px;
  height: 20px;
}
section:not(:has(canvas)) > header > .save {
  display: none;
}
</style>
