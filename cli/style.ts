import { styleText } from 'node:util';

// `hasColors` exists only on a terminal, and honours NO_COLOR.
const isColourful = process.stdout.hasColors?.() === true;

export const styled = (format: Parameters<typeof styleText>[0]) => (text: string) =>
  isColourful ? styleText(format, text) : text;

export const bold = styled('bold');
export const dim = styled('dim');
export const green = styled('green');
export const red = styled('red');
export const yellow = styled('yellow');
export const cyan = styled('cyan');
