import { Argument, type Command } from 'commander';
import { define } from './define.js';

// The saved files are loaded on demand, so that the quick commands stay quick.
const setting = () => import('./settings.js');

/** For a shell and for the lobby. It needs no server. */
export function addAlertsCommand(program: Command, print: (payload: object, text: string) => void): void {
  define(program, 'alerts', 'whether an invitation rings in the terminals of this machine', 'alerts off')
    .addArgument(new Argument('[state]', 'alone, it shows the setting').choices(['on', 'off']))
    .action(async (state) => {
      const { hasAlerts, setAlerts } = await setting();
      if (state !== undefined) setAlerts(state === 'on');
      const alerts = hasAlerts();
      print({ alerts }, alerts ? 'Invitations ring.' : 'Invitations arrive in silence.');
    });
}
