import type { Component } from 'vue';
import EvaluationSettings from './EvaluationSettings.vue';
import EvaluationView from './EvaluationView.vue';
import FramesSettings from './FramesSettings.vue';
import FramesView from './FramesView.vue';
import SweepSettings from './SweepSettings.vue';
import SweepView from './SweepView.vue';
import SyntheticSettings from './SyntheticSettings.vue';
import SyntheticView from './SyntheticView.vue';
import TrainingSettings from './TrainingSettings.vue';
import TrainingView from './TrainingView.vue';

export interface Screen {
  title: string;
  view: Component;
  /** Its sections of the inspector. */
  settings: Component;
}

export const SCREENS: Screen[] = [
  { title: 'Training', view: TrainingView, settings: TrainingSettings },
  { title: 'Synthetic crops', view: SyntheticView, settings: SyntheticSettings },
  { title: 'Evaluation', view: EvaluationView, settings: EvaluationSettings },
  { title: 'Sweeps', view: SweepView, settings: SweepSettings },
  { title: 'Whole frames', view: FramesView, settings: FramesSettings },
];
