import type { ComponentChildren } from 'preact';
import { t } from '../text.js';

/** The fields of a form that few people change, folded away so that the rest fits a phone. */
export function MoreOptions({ children }: { children: ComponentChildren }) {
  return (
    <details
      class="more-options"
      // A browser cannot point at a wrong value that is folded away.
      onInvalidCapture={({ currentTarget }) => {
        currentTarget.open = true;
      }}
    >
      <summary>{t('settings.more')}</summary>
      <div class="stack">{children}</div>
    </details>
  );
}
