import apps from '../../../../bench/apps/sources.json';
import devApps from '../../../../bench/dev-apps/sources.json';
import type { PinnedRepository } from '../../data/repositories';

/** In Python, Go, TypeScript, Java and C. */
export const APPLICATIONS = {
  'paperless-ngx': apps.paperless,
  navidrome: apps.navidrome,
  outline: apps.outline,
  traccar: devApps.traccar,
  tmux: devApps.tmux,
} satisfies Record<string, PinnedRepository>;
