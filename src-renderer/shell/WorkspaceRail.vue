<script setup lang="ts">
import { useActions } from '@renderer/stores/actions';
import { useNavigation, type WorkspaceName } from '@renderer/stores/navigation';
import { WORKSPACES } from './workspaces';

const navigation = useNavigation();
const names = Object.keys(WORKSPACES) as WorkspaceName[];

useActions(
  names.map((name, index) => ({
    id: `workspace.${name}`,
    menu: 'View',
    label: WORKSPACES[name].title,
    keys: [`Alt+Digit${index + 1}`],
    run: () => navigation.go(name),
  })),
);
</script>

<template>
  <nav aria-label="Workspaces">
    <button
      v-for="name in names"
      :key="name"
      :aria-current="name === navigation.workspace ? 'page' : undefined"
      @click="navigation.go(name)"
    >
      <component :is="WORKSPACES[name].icon" :size="20" :stroke-width="1.6" />
      {{ WORKSPACES[name].title }}
    </button>
  </nav>
</template>

<style scoped>
nav {
  display: flex;
  flex-direction: column;
  gap: 2px;
  padding: 6px 4px;
  background: var(--surface);
  border-right: 1px solid var(--line);
}
button {
  flex-direction: column;
  gap: 4px;
  width: 62px;
  height: 54px;
  padding: 0;
  border: 0;
  background: none;
  color: var(--muted);
  font-size: 11px;
}
button[aria-current] {
  background: var(--selected);
  color: var(--accent);
}
</style>
