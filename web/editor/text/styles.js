import { ROW_HEIGHT, TAB_SIZE } from "./field.js";

export const styles = /* css */ `
.json { display: flex; flex-direction: column; width: 100%; height: 100%; min-width: 0; min-height: 0; background: var(--surface); }
.json [data-severity="error"] { --tone: var(--danger); }
.json [data-severity="warning"] { --tone: var(--warning); }
.json [data-severity="note"] { --tone: var(--info); }

.json-scroller { flex: 1 1 0; min-height: 0; padding-top: 4px; overflow: auto; overflow-anchor: none; overscroll-behavior: contain; scroll-padding-left: 64px; outline: none; }
.json-sheet, .json-sheet textarea { font: 12px / ${ROW_HEIGHT}px var(--mono); font-variant-ligatures: none; letter-spacing: 0; tab-size: ${TAB_SIZE}; white-space: pre; }
.json-sheet { display: flex; width: max-content; min-width: 100%; min-height: 100%; }
.json-gutter { position: sticky; z-index: 1; left: 0; flex: none; background: var(--surface); color: var(--muted); text-align: right; cursor: default; user-select: none; }
.json-gutter > div { position: absolute; width: 100%; }
.json-gutter > div > div { height: ${ROW_HEIGHT}px; padding-right: 1ch; }
.json-gutter [data-severity] { box-shadow: inset 3px 0 var(--tone); color: var(--tone); font-weight: 700; }
.json-body { position: relative; flex: 1; }
.json-ruler, .json-paint { position: absolute; left: 0; padding-left: 4px; pointer-events: none; }
.json-ruler { visibility: hidden; }
.json-paint > div { position: relative; height: ${ROW_HEIGHT}px; }
.json-mark { position: absolute; top: 0; left: 0; color: transparent; }
.json-mark > u { border-radius: 2px; background: color-mix(in srgb, var(--tone) 14%, transparent); text-decoration: underline wavy var(--tone) 1px; text-decoration-skip-ink: none; text-underline-offset: 3px; }
.json-sheet textarea { position: absolute; left: 0; width: 100%; padding: 0 0 0 4px; overflow: hidden; border: 0; border-radius: 0; outline: none; background: none; color: transparent; caret-color: var(--accent); resize: none; }
.json-sheet textarea::selection { background: color-mix(in srgb, var(--info) 26%, transparent); }
.json-paint .is-string { color: var(--good); }
.json-paint .is-number { color: var(--info); }
.json-paint .is-word { color: var(--accent); }
.json-paint .is-mark, .json-paint .is-comment { color: var(--muted); }
.json-paint .is-comment { font-style: italic; }
@media (forced-colors: active) { .json-paint { visibility: hidden; } }

.json-problems { flex: none; max-height: min(35%, 108px); overflow: auto; border-top: 1px solid var(--line); }
.json-problems:empty { display: none; }
.json-problems > button { align-items: baseline; justify-content: start; gap: 8px; width: 100%; padding: 3px 8px; border-radius: 0; background: none; text-align: left; white-space: normal; overflow-wrap: anywhere; }
.json-problems > button:hover { background: var(--sunken); }
.json-problems b { flex: none; color: var(--tone); font-weight: 600; font-variant-numeric: tabular-nums; }
.json-status { display: flex; flex: none; justify-content: space-between; gap: 12px; padding: 3px 8px; border-top: 1px solid var(--line); background: var(--raised); color: var(--muted); font-size: 11px; }
.json:has(textarea:focus) .json-status { border-top-color: var(--accent); }
.json-status > [data-severity] { color: var(--tone); }
.json-status > :last-child { flex: none; font-variant-numeric: tabular-nums; }

.json-completion { position: fixed; inset: auto; width: min(280px, 100vw - 8px); margin: 0; padding: 3px; border-radius: 7px; }
.json-completion > div { position: relative; max-height: 154px; overflow: auto; }
.json-completion [role="option"] { display: flex; justify-content: space-between; gap: 12px; padding: 0 6px; border-radius: 4px; font: 12px / 22px var(--mono); cursor: pointer; }
.json-completion [role="option"]:hover { background: var(--sunken); }
.json-completion [role="option"][aria-selected="true"] { background: var(--tint); }
.json-completion [role="option"] > span { font-size: 11px; }
.json-completion > p { margin-top: 3px; padding: 5px 6px 3px; border-top: 1px solid var(--line); font-size: 11px; }
.json-completion > p:empty { display: none; }
`;
