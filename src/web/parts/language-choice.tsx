import { baseLanguage } from '../../base/language-tag.js';
import { chooseLanguage, locale, pageLanguages } from '../state/language.js';
import { showError } from '../state/toasts.js';
import { t } from '../text.js';

/** Each language goes by its own name for itself, so that someone who cannot read the page finds theirs. */
function ownName(language: string): string {
  const name = new Intl.DisplayNames(language, { type: 'language' }).of(language) ?? language;
  return name.charAt(0).toLocaleUpperCase(language) + name.slice(1);
}

export function LanguageChoice() {
  return (
    <select
      class="language"
      aria-label={t('app.language')}
      value={baseLanguage(locale.value)}
      onChange={({ currentTarget }) => chooseLanguage(currentTarget.value).catch(showError)}
    >
      {pageLanguages().map((language) => (
        <option key={language} value={language} lang={language}>
          {ownName(language)}
        </option>
      ))}
    </select>
  );
}
