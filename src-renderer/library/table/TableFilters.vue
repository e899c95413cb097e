<script setup lang="ts">
import { WORK_STATUS_TITLES } from '@main/domain/campaign/catalogue';
import { useQuery } from '@renderer/backend/use-query';
import { useActions } from '@renderer/stores/actions';
import { computed, useTemplateRef } from 'vue';
import { useTableView } from './use-catalogue';

const view = useTableView();
const searchField = useTemplateRef('searchField');
const { data: choices } = useQuery('recording choices', () => ({}));

const asTheyAre = (values: string[] = []): string[][] => values.map((value) => [value, value]);
const lists = computed(
  () =>
    [
      { key: 'folder', any: 'All folders', options: asTheyAre(choices.value?.folders) },
      { key: 'tag', any: 'Any tag', options: asTheyAre(choices.value?.tags) },
      { key: 'status', any: 'Any status', options: Object.entries(WORK_STATUS_TITLES) },
      { key: 'assignee', any: 'Any assignee', options: [['', 'Unassigned'], ...asTheyAre(choices.value?.assignees)] },
    ] as const,
);

useActions([
  {
    id: 'library.search',
    menu: 'Edit',
    label: 'Search the library',
    keys: ['$mod+f'],
    run: () => searchField.value?.select(),
  },
]);
</script>

<template>
  <input
    ref="searchField"
    v-model="view.filter.text"
    type="search"
    aria-label="Search"
    placeholder="Search"
    maxlength="200"
  />
  <select
    v-for="{ key, any, options } in lists"
    :key="key"
    v-model="view.filter[key]"
    :class="{ isSet: view.filter[key] !== undefined }"
    :aria-label="`Filter by ${key}`"
  >
    <option :value="undefined">{{ any }}</option>
    <option v-for="[value, title] in options" :key="value" :value="value">{{ title }}</option>
  </select>
</template>

<style scoped>
input {
  flex: 0 1 150px;
}
select {
  flex: 0 1 auto;
  max-width: 124px;
}
select.isSet {
  border-color: var(--accent);
}
</style>
