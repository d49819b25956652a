const formatWith = (options: Intl.NumberFormatOptions, unit = '') => {
  const { format } = new Intl.NumberFormat('en', options);
  return (value: number) => (Number.isFinite(value) ? format(value) + unit : '');
};

// What was not measured is an empty cell.
export const whole = formatWith({ maximumFractionDigits: 0 });
export const figure = formatWith({ maximumSignificantDigits: 3 });
export const inMs = formatWith({ maximumSignificantDigits: 3 }, ' ms');
export const percent = formatWith({ style: 'percent' });
