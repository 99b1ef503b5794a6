export { counted, percent } from '@mien/faults';

/** `DEEP_WORK` and `deep_work` read "deep work". */
export const inWords = (name: string): string => name.toLowerCase().replaceAll('_', ' ');

export const capitalised = (name: string): string =>
  inWords(name).replace(/^./u, (first) => first.toUpperCase());

/** A level with two decimals and a true minus sign. */
export const level = (value: number, digits = 2): string =>
  value
    .toFixed(digits)
    .replace(/^-(?=[0.]*$)/, '')
    .replace('-', '−');

export const signed = (value: number, digits = 2): string =>
  `${value < 0 ? '−' : '+'}${Math.abs(value).toFixed(digits)}`;

export function duration(milliseconds: number): string {
  const seconds = Math.round(milliseconds / 1000);
  if (seconds < 120) return `${seconds} s`;
  const minutes = Math.round(seconds / 60);
  return minutes < 120 ? `${minutes} min` : `${(minutes / 60).toFixed(1)} h`;
}

const DATE_TIME = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

export const dateTime = (iso: string): string => DATE_TIME.format(new Date(iso));

/** The items of a list as it was typed. */
export const itemsOf = (text = '', separator = ','): string[] =>
  text.split(separator).flatMap((item) => item.trim() || []);
