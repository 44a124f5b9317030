export const STYLE = `:root {
  color-scheme: light dark;
  --page: #faf9f6; --card: #fff; --ink: #1d2327; --quiet: #5d676d; --line: #e3e0d8; --accent: #0b6b66; --tint: #e6f1ef;
  --guess: #a35a00;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #14181a; --card: #1c2225; --ink: #e7eaeb; --quiet: #9ba6ac; --line: #2e373b; --accent: #6fd0c5; --tint: #1d3331;
    --guess: #f0b35e;
  }
}
* { box-sizing: border-box; }
body {
  margin: 0; min-height: 100vh; display: flex; flex-direction: column; background: var(--page); color: var(--ink);
  font: 16px/1.55 system-ui, sans-serif; overflow-wrap: anywhere;
}
a { color: var(--accent); text-decoration: none; }
a:hover { text-decoration: underline; }
small { color: var(--quiet); font-size: .8rem; font-weight: 400; }
code, pre, textarea { font: .85rem/1.5 ui-monospace, monospace; }
pre { white-space: pre-wrap; }
ul { list-style: none; margin: 0; padding: 0; }

header, main, footer { padding-inline: max(1.25rem, 50% - 34rem); }
header, footer { display: flex; flex-wrap: wrap; align-items: center; gap: .6rem 2rem; padding-block: .8rem; }
header { background: var(--card); border-bottom: 1px solid var(--line); border-top: 3px solid var(--accent); }
header nav { display: flex; gap: 1.4rem; flex: 1; white-space: nowrap; }
header nav a { color: var(--quiet); }
.brand { color: var(--ink); font-weight: 700; }
main { flex: 1; padding-block: 2.5rem 4rem; }
footer { justify-content: space-between; border-top: 1px solid var(--line); color: var(--quiet); font-size: .85rem; }
footer a { margin-left: .7rem; }

h1 { margin: 0; font-size: 2.2rem; line-height: 1.2; letter-spacing: -.02em; }
h2, .kind { margin: 0 0 .6rem; color: var(--quiet); font-size: .78rem; font-weight: 600; letter-spacing: .06em; text-transform: uppercase; }
h2 { text-transform: none; letter-spacing: 0; font-size: .95rem; color: var(--ink); }
.kind { margin: 0 0 .2rem; color: var(--accent); }
.iri { margin: .4rem 0 0; color: var(--quiet); }
.lead { max-width: 46rem; margin: 1.2rem 0; font-size: 1.08rem; white-space: pre-line; }
.notice { margin: 1.2rem 0; padding: .6rem 1rem; border-left: 4px solid var(--guess); background: var(--card); }
section { margin-top: 1.8rem; }
summary { cursor: pointer; }
.columns { display: grid; grid-template-columns: minmax(0, 1fr) 19rem; gap: 0 3.5rem; }
.columns > div > .lead:first-child { margin-top: 1.8rem; }
.listing > aside { order: 1; }
.kind:has(a) { color: var(--quiet); font-size: .9rem; letter-spacing: 0; text-transform: none; }
.facts { display: grid; grid-template-columns: max-content minmax(0, 1fr); gap: .3rem 1.2rem; }
.facts dt { color: var(--quiet); }
.facts dd { margin: 0; }
.grouped a { font-style: italic; }
.guess { margin-left: .25rem; color: var(--guess); font-weight: 700; text-decoration: none; cursor: help; }
.legend { margin: 1.2rem 0; color: var(--quiet); font-size: .82rem; }

.figures { display: grid; grid-template-columns: repeat(auto-fit, minmax(9rem, 1fr)); gap: .8rem; margin-top: 1.8rem; }
.figures a, .grid li, .tree > li { display: block; padding: .9rem 1.1rem; background: var(--card); border: 1px solid var(--line); border-radius: .6rem; }
.figures a { color: var(--quiet); text-decoration: none; }
.figures a:hover { border-color: var(--accent); }
.figures b { display: block; color: var(--ink); font-size: 1.7rem; line-height: 1.2; }
.chips { display: flex; flex-wrap: wrap; gap: .4rem; }
.chips li { padding: .15rem .7rem; border: 1px solid var(--line); border-radius: 1rem; font-size: .9rem; }
.chips li:has(a) { background: var(--tint); border-color: transparent; }
.chips li:has(.grouped) { background: none; border: 1px dashed var(--quiet); }
main > .cards { margin-top: 1.5rem; }
.cards:not(.grid) li { padding: .7rem 0; border-top: 1px solid var(--line); }
.cards a { margin-right: .4rem; font-weight: 600; }
.cards p { margin: .1rem 0 0; color: var(--quiet); font-size: .92rem; }
.grid { display: grid; grid-template-columns: repeat(auto-fill, minmax(16rem, 1fr)); gap: .8rem; }
.plain li { margin-bottom: .45rem; }
.files a { margin-right: .6rem; }
.pager { display: flex; flex-wrap: wrap; justify-content: center; gap: 1.4rem; margin-top: 1.5rem; color: var(--quiet); }
.tree { display: grid; grid-template-columns: repeat(auto-fill, minmax(17rem, 1fr)); gap: .8rem; align-items: start; }
.tree > li > details > summary { font-weight: 600; }
.tree ul { margin-left: .3rem; padding-left: .9rem; border-left: 1px solid var(--line); }
.tree ul li:not(:has(details)) { padding-left: 1rem; }
.tree .more > details > summary { color: var(--quiet); font-size: .9rem; }
.tree .more > details > ul { margin: 0; padding: 0; border: 0; }

table { width: 100%; border-collapse: collapse; }
th { font-weight: 400; text-align: left; }
.bars { font-size: .9rem; }
.bars th { width: 45%; }
.bars td:last-child { width: 3.3rem; color: var(--quiet); text-align: right; font-variant-numeric: tabular-nums; }
progress { display: block; width: 100%; height: .45rem; appearance: none; border: 0; border-radius: 1rem; overflow: hidden; background: var(--tint); }
progress::-webkit-progress-bar { background: var(--tint); }
progress::-webkit-progress-value { background: var(--accent); }
progress::-moz-progress-bar { background: var(--accent); }
main > .properties { margin-top: 1.8rem; }
.properties th, .properties td { padding: .45rem 1rem .45rem 0; border-top: 1px solid var(--line); vertical-align: baseline; }
.properties th { width: 26%; color: var(--quiet); font: .85rem ui-monospace, monospace; }
.properties .properties { margin-bottom: .6rem; background: var(--card); font-size: .9rem; }
.properties .properties th { padding-left: .6rem; }

input, textarea, select, button { padding: .4rem .75rem; border: 1px solid var(--line); border-radius: .45rem; background: var(--card); color: inherit; }
input, select, button { font: inherit; }
textarea { width: 100%; padding: .9rem; }
button { border-color: var(--accent); background: var(--accent); color: var(--card); font-weight: 600; cursor: pointer; white-space: nowrap; }
.ask { display: flex; max-width: 46rem; gap: .6rem; margin: 1rem 0; }
.ask input { flex: 1; min-width: 0; }

@media (max-width: 50rem) {
  .columns { grid-template-columns: minmax(0, 1fr); }
  .listing > aside { order: 0; }
  header form, header input { width: 100%; }
  main { padding-top: 1.4rem; }
  h1 { font-size: 1.7rem; }
}
`;
