import { parseHTML } from "linkedom/worker";
import { render } from "preact";
import type { ReportData } from "../../actions/report.js";
import chartStyles from "../charts/charts.css?inline";
import themeStyles from "../styles/theme.css?inline";
import reportStyles from "./report.css?inline";
import { ReportPage } from "./report-page.js";

const EMPTY_PAGE = `<!doctype html>
<html lang="en"><head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Catalogue report</title>
<style>${themeStyles}${chartStyles}${reportStyles}</style>
</head><body></body></html>`;

/** Runs in Node, on a document that is only in memory. */
export function renderReport(data: ReportData): string {
  const { document } = parseHTML(EMPTY_PAGE);
  render(<ReportPage {...data} />, document.body);
  return `${document}\n`;
}
