import type { Directive, DirectiveBinding } from 'vue';

const halfTyped = new WeakSet<HTMLInputElement>();

function show(field: HTMLInputElement, { value = '' }: DirectiveBinding<unknown>): void {
  if (!halfTyped.has(field) && field.value !== String(value)) field.value = String(value);
}

/** Binds a field's value. With `:value`, any render meanwhile would wipe what the user is typing. */
export const vSavedValue: Directive<HTMLInputElement, unknown> = {
  created(field) {
    field.addEventListener('input', () => halfTyped.add(field));
    for (const ending of ['change', 'blur']) field.addEventListener(ending, () => halfTyped.delete(field));
  },
  mounted: show,
  updated: show,
};
