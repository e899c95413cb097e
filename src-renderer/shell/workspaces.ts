import { Library, ListChecks, Radar, Sparkles, Tag } from '@lucide/vue';
import type { WorkspaceName } from '@renderer/stores/navigation';
import { defineAsyncComponent, type Component } from 'vue';

export interface Workspace {
  title: string;
  icon: Component;
  view: Component;
}

export const WORKSPACES: Record<WorkspaceName, Workspace> = {
  library: {
    title: 'Library',
    icon: Library,
    view: defineAsyncComponent(() => import('../library/LibraryWorkspace.vue')),
  },
  label: { title: 'Label', icon: Tag, view: defineAsyncComponent(() => import('../label/LabelWorkspace.vue')) },
  augment: {
    title: 'Augment',
    icon: Sparkles,
    view: defineAsyncComponent(() => import('../augment/AugmentWorkspace.vue')),
  },
  detect: { title: 'Detect', icon: Radar, view: defineAsyncComponent(() => import('../detect/DetectWorkspace.vue')) },
  review: {
    title: 'Review',
    icon: ListChecks,
    view: defineAsyncComponent(() => import('../review/ReviewWorkspace.vue')),
  },
};
