import { savedFiles } from './saved.js';

const switches = savedFiles<{ isOn: boolean }>('settings', ({ isOn }) => typeof isOn === 'boolean');

/** Is read each time, so that a change reaches the terminals that are open. */
export function hasAlerts(): boolean {
  return switches.get('alerts')?.isOn ?? true;
}

export function setAlerts(isOn: boolean): void {
  switches.set('alerts', { isOn });
}
