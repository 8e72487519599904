export const STYLE = `
:root { color-scheme: light dark; --page: #f6f7f9; --card: #fff; --ink: #1a2230; --soft: #5a6578; --line: #dfe3ea;
  --pass: #12714a; --fail: #bb2d34; --open: #8a5a00; --rest: #66718a; }
@media (prefers-color-scheme: dark) {
  :root { --page: #11151c; --card: #1a202a; --ink: #e7ebf2; --soft: #9ca7ba; --line: #2d3645;
    --pass: #55cb94; --fail: #ff8a8f; --open: #ecb653; --rest: #9ca7ba; }
}
* { box-sizing: border-box; }
body { margin: 0; background: var(--page); color: var(--ink);
  font: 15px/1.55 system-ui, -apple-system, "Segoe UI", "Hiragino Sans", "Noto Sans CJK JP", "Yu Gothic UI", sans-serif; }
main { max-width: 1120px; margin: 0 auto; padding: 32px 20px 64px; }
h1 { margin: 6px 0 0; font-size: 26px; line-height: 1.25; letter-spacing: -0.01em; }
h2 { margin: 36px 0 10px; font-size: 17px; }
h3 { margin: 0 0 4px; font-size: 15px; }
h4, dt, th, .soft { color: var(--soft); font-size: 13px; font-weight: 500; }
h4 { margin: 14px 0 2px; }
p, ul { margin: 8px 0 0; }
ul { padding-left: 20px; }
h1, h3, p, li, td, dd { overflow-wrap: anywhere; }
.pass, .better { --tone: var(--pass); }
.fail, .worse { --tone: var(--fail); }
.error, .unscored, .inconclusive { --tone: var(--open); }
.cancelled, .open { --tone: var(--rest); }
.card { margin-top: 10px; padding: 16px 20px; background: var(--card); border: 1px solid var(--line); border-radius: 8px; }
header.card { padding: 22px 26px; border-top: 4px solid var(--tone); }
.notice { padding: 8px 12px; border-radius: 6px; background: color-mix(in srgb, var(--open) 13%, transparent); }
.badge { color: var(--tone); font-size: 13px; font-weight: 600; white-space: nowrap; }
.bar { display: flex; gap: 2px; height: 10px; margin: 18px 0 8px; border-radius: 5px; overflow: hidden; }
.bar span { min-width: 3px; background: var(--tone); }
.bar .unscored { opacity: 0.55; }
.legend { display: flex; flex-wrap: wrap; gap: 4px 20px; }
.scroll { overflow-x: auto; }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: 6px 0 6px 18px; text-align: right; white-space: nowrap; }
td { border-top: 1px solid var(--line); }
th:first-child, td:first-child { min-width: 160px; padding-left: 0; text-align: left; white-space: normal; }
summary { cursor: pointer; }
.card > details { margin-top: 12px; }
.results { padding: 0; }
.results > details { margin: 0; border-top: 1px solid var(--line); content-visibility: auto; contain-intrinsic-size: auto 42px; }
.results > details:first-child { border-top: 0; }
.results summary { display: grid; grid-template-columns: 104px minmax(0, 2fr) minmax(0, 4fr) minmax(0, 1.5fr);
  gap: 14px; align-items: baseline; padding: 9px 20px; }
.results summary:hover { background: color-mix(in srgb, var(--ink) 4%, transparent); }
.results summary > * { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
.results summary > :last-child { text-align: right; }
.body { display: grid; grid-template-columns: 1fr 1fr; gap: 0 28px; padding: 0 20px 18px; }
.body > * { min-width: 0; }
.wide { grid-column: 1 / -1; }
.text { white-space: pre-wrap; overflow-wrap: anywhere; max-height: 26em; overflow-y: auto; }
dl { display: grid; grid-template-columns: repeat(auto-fill, minmax(240px, 1fr)); gap: 12px 24px; margin: 0; }
dd { margin: 0; }
@media (max-width: 680px) {
  .body { grid-template-columns: 1fr; }
  .results summary { grid-template-columns: 96px minmax(0, 1fr); gap: 0 10px; }
  .results summary > :last-child { text-align: left; }
}
@media print { body { background: none; } .text { max-height: none; } }
`;
