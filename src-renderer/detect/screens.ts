import type { Component } from 'vue';
import EvaluationScreen from './evaluation/EvaluationScreen.vue';
import ModelsScreen from './models/ModelsScreen.vue';
import RunsScreen from './RunsScreen.vue';

/** The Detect workspace's screens. Each is a `.workspace` that puts its default slot first in its toolbar. */
export const SCREENS: Record<string, Component> = {
  Runs: RunsScreen,
  Models: ModelsScreen,
  Evaluation: EvaluationScreen,
};
