/** Text that a spreadsheet would run, after any apostrophes that already guard it. A negative number is harmless. */
const formula = /^'*(?:[\t\r]|\s*(?!-\d+(?:[.,]\d+)?$)[=+\-@＝＋－＠])/;

/** An apostrophe in front makes a spreadsheet show the cell as text. */
export function withFormulaGuard(cell: string): string {
  return formula.test(cell) ? `'${cell}` : cell;
}

export function withoutFormulaGuard(cell: string): string {
  return cell.startsWith("'") && formula.test(cell) ? cell.slice(1) : cell;
}
