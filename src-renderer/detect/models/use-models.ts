import { useQuery } from '@renderer/backend/use-query';
import { defineStore } from 'pinia';
import { computed, ref } from 'vue';

/** The RD-Transformers, and the one that the Models and Evaluation screens are about: the newest until one is chosen. */
export const useModels = defineStore('transformers', () => {
  const { data } = useQuery('transformer list', () => ({}));
  const all = computed(() => data.value?.models ?? []);
  const chosenId = ref<number>();
  const current = computed(() => all.value.find(({ model }) => model === chosenId.value) ?? all.value.at(0));
  return { all, chosenId, current };
});
