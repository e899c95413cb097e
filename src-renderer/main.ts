import { createPinia } from 'pinia';
import { createApp } from 'vue';
import AppShell from './shell/AppShell.vue';
import { useNotices } from './stores/notices';
import './styles/theme.css';
import './styles/controls.css';
import './styles/layout.css';

const app = createApp(AppShell).use(createPinia());

// Handlers need not catch: whatever they throw, the user sees.
const { showError } = useNotices();
app.config.errorHandler = showError;
window.addEventListener('unhandledrejection', (event) => showError(event.reason));

app.mount('#app');
