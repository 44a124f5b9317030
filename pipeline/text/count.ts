export const number = (value: number): string => `${value}`.replace(/\B(?=(\d{3})+$)/g, ",");

/** "1 concept", "4,513 APIs". */
export const count = (value: number, noun: string, plural = `${noun}s`): string =>
  `${number(value)} ${value === 1 ? noun : plural}`;
