export const styles = /* css */ `
* { box-sizing: border-box; }
.garage.ui { --control: 30px; --radius: 6px; --mono: ui-monospace, "SF Mono", Menlo, Consolas, monospace; position: relative; display: flex; flex-direction: column; height: 100dvh; background: var(--surface); font-size: 13px; }
@media (pointer: coarse) { .garage.ui { --control: 38px; } }

header { display: flex; flex: none; align-items: center; gap: 6px 10px; padding: 7px 10px 7px 6px; border-bottom: 1px solid var(--line); }
header h1 { font-size: 15px; }
.back { display: flex; flex: none; align-items: center; gap: 4px; min-height: var(--control); padding: 0 8px; border-radius: var(--radius); color: inherit; text-decoration: none; }
.back:hover { background: var(--sunken); }
.back > svg { color: var(--accent); }
.chooser { flex: 0 1 auto; font-family: var(--mono); font-size: 12px; }
.chooser > span { overflow: hidden; text-overflow: ellipsis; }
.save-menu.models { width: max-content; min-width: 200px; max-width: calc(100vw - 16px); }
.steps, .actions { display: flex; flex: none; gap: 2px; }
.actions { gap: 6px; margin-left: auto; }
.actions > button, .save > .save-main { padding: 0 11px; }
.save > .save-more { min-width: 26px; }

main { display: grid; flex: 1; grid-template: "text picture" minmax(0, 1fr) "text gauges" auto / minmax(0, 1fr) minmax(0, 1fr); min-height: 0; }
main > .json { grid-area: text; border-right: 1px solid var(--line); }
.json-status { font-size: 12px; }
.json[aria-busy="true"] .json-status > :first-child::after { content: " · building…"; color: var(--muted); }
.json[aria-busy="true"] .json-status > :first-child:empty::after { content: "Building…"; }

.picture { position: relative; grid-area: picture; background: #14161d; }
pitlane-game { position: absolute; inset: 0; height: 100%; aspect-ratio: auto; }
.waiting { position: absolute; inset: 0; display: grid; place-items: center; padding: 24px; background: var(--raised); color: var(--muted); text-align: center; overflow-wrap: anywhere; }
.views { position: absolute; inset: 8px 8px auto; display: flex; justify-content: space-between; gap: 6px; pointer-events: none; }
.waiting:not([hidden]) + .views { display: none; }
.views > div { display: flex; gap: 2px; padding: 2px; border-radius: 8px; background: var(--surface); box-shadow: 0 1px 4px #0003; pointer-events: auto; }
.views button { min-height: calc(var(--control) - 4px); font-size: 12px; }
.views button:not(:hover, [aria-pressed="true"]) { background: none; }

.gauges { display: grid; grid-area: gauges; gap: 12px; padding: 12px 16px; border-top: 1px solid var(--line); }
.sliders { display: grid; grid-template-columns: repeat(2, minmax(0, 1fr)); gap: 24px; }
.sliders label { display: grid; grid-template-columns: auto 1fr; gap: 0 8px; font-weight: 600; white-space: nowrap; }
.sliders .reading { color: var(--muted); font-weight: 400; font-variant-numeric: tabular-nums; text-align: right; }
.sliders input { grid-column: 1 / -1; width: 100%; height: calc(var(--control) - 6px); padding: 0; border: 0; background: linear-gradient(var(--muted) 0 0) center / 1px 12px no-repeat, linear-gradient(var(--hover) 0 0) center / 100% 4px no-repeat; appearance: none; cursor: pointer; }
.sliders input::-webkit-slider-thumb { width: 16px; height: 16px; border-radius: 50%; background: var(--accent); appearance: none; }
.sliders input::-moz-range-thumb { width: 16px; height: 16px; border: 0; border-radius: 50%; background: var(--accent); }
.sliders input:disabled { cursor: default; }
@media (forced-colors: active) { .sliders input { appearance: auto; } }

.clearance { --tone: var(--muted); display: flex; align-items: center; justify-content: space-between; gap: 12px; min-height: 54px; padding: 8px 10px 8px 13px; border-radius: var(--radius); background: var(--raised); box-shadow: inset 3px 0 var(--tone); overflow-wrap: anywhere; }
.clearance[data-tone="good"] { --tone: var(--good); }
.clearance[data-tone="warning"] { --tone: var(--warning); }
.clearance[data-tone="danger"] { --tone: var(--danger); }
.clearance b { color: var(--tone); font-weight: 600; }
.clearance button { border-color: var(--line); }
.facts { display: flex; flex-wrap: wrap; justify-content: space-between; gap: 4px 12px; }
.facts dt { color: var(--muted); font-size: 11px; }
.facts dd { font-weight: 600; font-variant-numeric: tabular-nums; }
.ui-toasts { position: fixed; }

@media (max-width: 760px), (max-height: 480px) {
  .garage.ui { height: auto; }
  header { flex-wrap: wrap; column-gap: 6px; }
  .chooser { flex: 1 1 0; justify-content: space-between; }
  .back > span { position: absolute; width: 1px; overflow: hidden; clip-path: inset(50%); }
  .gauges { gap: 8px; padding: 10px 12px; }
  .sliders { gap: 16px; }
  .views button { padding: 0 7px; }
}
@media (max-width: 760px) {
  .actions { flex: 1 0 100%; padding-left: 4px; }
  .actions > * { flex-grow: 1; }
  .actions > button, .save > .save-main { flex-grow: 1; padding: 0 6px; }
  main { display: block; }
  /* The model stays in sight while the rest scrolls. */
  .picture { position: sticky; z-index: 2; top: 0; height: 34svh; min-height: 180px; }
  main > .json { height: 66svh; border-top: 1px solid var(--line); border-right: 0; }
}
@media (min-width: 761px) and (max-height: 480px) {
  main { grid-template-rows: 260px auto; }
}
`;
