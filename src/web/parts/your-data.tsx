import { signal } from '@preact/signals';
import { connection, me } from '../state/connection.js';
import { t } from '../text.js';
import { downloadFile } from './download.js';
import { Form } from './form.js';
import { Card } from './layout.js';
import { ProgressBar, withProgress } from './progress-bar.js';

const share = signal<number | undefined>(undefined);

export function YourData() {
  const download = () =>
    withProgress(share, async (onProgress) => {
      const { downloadAccount } = await import('../../client/account-archive.js');
      const { zip } = await downloadAccount(await connection(), onProgress);
      downloadFile(`wordquizzle-${me.value?.name}.zip`, zip, 'application/zip');
    });
  return (
    <Card title={t('download.title')}>
      <p>{t('download.help')}</p>
      <Form submit={download}>
        <button type="submit">{t('download.start')}</button>
        <ProgressBar label={t('download.running')} share={share} />
      </Form>
    </Card>
  );
}
