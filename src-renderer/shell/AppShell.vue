<script setup lang="ts">
import ImportHost from '@renderer/library/import/ImportHost.vue';
import LibraryHost from '@renderer/library/LibraryHost.vue';
import { useNavigation } from '@renderer/stores/navigation';
import KeyHelp from './KeyHelp.vue';
import NoticeStack from './NoticeStack.vue';
import StatusBar from './StatusBar.vue';
import { useKeyboardFocus } from './use-keyboard-focus';
import { useKeysAndMenu } from './use-keys-and-menu';
import { useMaximising } from './use-maximising';
import { useRememberedPlace } from './use-remembered-place';
import WorkspaceRail from './WorkspaceRail.vue';
import { WORKSPACES } from './workspaces';

const navigation = useNavigation();
useKeysAndMenu();
useKeyboardFocus();
useMaximising();
void useRememberedPlace();
</script>

<template>
  <div class="shell">
    <!-- Menus list their actions in this order. -->
    <ImportHost />
    <WorkspaceRail />
    <main>
      <component :is="WORKSPACES[navigation.workspace].view" />
    </main>
    <StatusBar />
    <NoticeStack />
    <KeyHelp />
    <LibraryHost />
  </div>
</template>

<style scoped>
.shell {
  display: grid;
  grid-template: minmax(0, 1fr) auto / auto minmax(0, 1fr);
  height: 100vh;
}
main {
  display: grid;
  grid-template: minmax(0, 1fr) / minmax(0, 1fr);
}
</style>
