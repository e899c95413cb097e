import type { Component } from 'vue';
import RunsScreen from './RunsScreen.vue';

/** The Detect workspace's screens. Each is a `.workspace` that puts its default slot first in its toolbar. */
export const SCREENS: Record<string, Component> = {
  Runs: RunsScreen,
};
