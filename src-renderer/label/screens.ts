import { defineStore } from 'pinia';
import { ref } from 'vue';

export const SCREENS = ['Frames', 'Gallery', 'Suggestions', 'Calibration'] as const;

export const useLabelScreen = defineStore('label-screen', () => ({ name: ref<(typeof SCREENS)[number]>('Frames') }));
