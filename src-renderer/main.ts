import '@fontsource-variable/inter/wght.css';
import { PLOT_FONT } from '@main/plot/painter';
import { createPinia } from 'pinia';
import { createApp } from 'vue';
import AppShell from './shell/AppShell.vue';
import { useNotices } from './stores/notices';
import { usePreferences } from './stores/preferences';
import './styles/theme.css';
import './styles/controls.css';
import './styles/layout.css';

const app = createApp(AppShell).use(createPinia());

// Handlers need not catch: whatever they throw, the user sees.
const { showError } = useNotices();
app.config.errorHandler = showError;
window.addEventListener('unhandledrejection', (event) => {
  event.preventDefault(); // Or the log would call a cancelled job and a refused input faults.
  showError(event.reason);
});

usePreferences(); // Sets the theme before anything shows.

// A canvas is not painted anew when its font arrives.
void document.fonts.load(PLOT_FONT).finally(() => app.mount('#app'));
