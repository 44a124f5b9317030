/** The command line's spelling of a field: "minScore" is "min-score". */
export const optionName = (field: string): string => field.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
