export const formStyles = /* css */ `
.form { --name: clamp(84px, 38%, 150px); min-height: 1px; padding: 0 4px 6px 10px; }
.form-bar { display: flex; align-items: center; min-height: 30px; }
.form .reach { flex: 1; color: var(--muted); font-size: 11px; }
.form > textarea { width: calc(100% - 6px); }
.form .heading { display: flex; align-items: center; gap: 8px; margin: 7px 6px 3px 0; color: var(--muted); font-size: 10px; font-weight: 600; letter-spacing: 0.06em; text-transform: uppercase; }
.form .heading::after { content: ""; flex: 1; border-top: 1px solid var(--line); }
.form .heading:empty { gap: 0; margin-block: 6px; }
.form .actions { display: flex; flex-wrap: wrap; gap: 4px; padding-top: 4px; }

.form .row { display: grid; grid-template-columns: var(--name) minmax(0, 1fr) 34px; align-items: start; padding: 2px 0; }
.form .row > :is(.help, .refusal, .aside, .graph) { grid-column: 1 / -1; margin: 3px 6px 2px 0; }
.form .name { justify-content: start; gap: 4px; padding: 0 4px 0 0; border: 0; background: none; color: var(--muted); cursor: help; }
.form .name > :first-child { overflow: hidden; text-overflow: ellipsis; }
.form .name:hover, .form .open > .name, .form .custom > .name { color: var(--text); }
.form .name:hover > :first-child, .form .open > .name > :first-child { text-decoration: underline dotted; text-underline-offset: 3px; }
.form .name .icon { width: 12px; opacity: 0.7; }
.form .unit { flex: none; color: var(--muted); font-size: 10px; }
.form .help { display: none; color: var(--muted); font-size: 11px; overflow-wrap: anywhere; }
.form > .help { margin: 0 6px 6px 0; color: var(--text); }
.form.helping .help, .form .open > .help { display: block; }
.form .refusal { color: var(--danger); font-size: 11px; overflow-wrap: anywhere; }
.form .now { grid-column: 2 / -1; overflow: hidden; color: var(--info); font-size: 11px; font-variant-numeric: tabular-nums; text-overflow: ellipsis; white-space: nowrap; }
.form .aside { display: flex; align-items: center; gap: 6px; color: var(--muted); font-size: 11px; }
.form .aside p { flex: 1; overflow-wrap: anywhere; }
.form .aside b { color: var(--warning); font-weight: 600; }

.form .marks { display: flex; justify-content: end; }
.form .marks button { visibility: hidden; width: 16px; border: 0; }
.form .marks .icon { width: 11px; }
.form .to-saved::before { content: ""; width: 7px; height: 7px; border-radius: 50%; background: var(--accent); }
.form .custom .to-default, .form .unsaved .to-saved { visibility: inherit; }

.form .control { display: flex; align-items: center; gap: 4px; min-width: 0; min-height: var(--control); }
.form .control > :is(input:not([type]), select, textarea, .field) { flex: 1; width: 0; }
.form .toggle { cursor: pointer; }
.form .field { display: flex; align-items: center; border-radius: var(--radius); background: var(--sunken); }
.form .field input { flex: 1; width: 0; padding: 0 2px 0 5px; background: none; font-variant-numeric: tabular-nums; }
.form .field .unit:not(:empty) { padding-right: 4px; }
.form .control > .slider + .field { flex: 0 0 clamp(68px, 46%, 96px); }
.form ::placeholder { font-style: italic; }

.form .slider {
  --fill: color-mix(in srgb, var(--accent) 24%, var(--sunken));
  position: relative;
  flex: 1;
  height: var(--control);
  overflow: hidden;
  border-radius: var(--radius);
  background: var(--sunken);
  cursor: ew-resize;
  touch-action: pan-y;
}
.form .slider:hover { background: var(--hover); }
.form .slider::before { content: ""; position: absolute; inset: 0 auto 0 0; width: calc(var(--at, 0) * (100% - 2px)); border-right: 2px solid var(--accent); background: var(--fill); }
.form .slider.has-live::after { content: ""; position: absolute; bottom: 0; left: calc(var(--live) * (100% - 3px)); width: 3px; height: 40%; background: var(--info); }
.form :is(.dead, .idle) .slider::before { border-color: var(--muted); background: var(--hover); }
.form .vague { background: repeating-linear-gradient(135deg, var(--sunken) 0 4px, var(--hover) 4px 8px); }
.form .slider.vague::before { display: none; }

.form .wide { --name: clamp(66px, 26%, 150px); }
.form .wide:has(.vector) .name { flex-wrap: wrap; gap: 0 4px; line-height: 1; align-content: center; }
.form .control.vector { gap: 2px; }
.form .vector .field input { padding: 0 0 0 1px; font-size: 11px; }
.form .axis { align-self: stretch; padding: 0 2px 0 4px; font-size: 10px; font-weight: 700; line-height: calc(var(--control) - 1px); cursor: ew-resize; touch-action: none; user-select: none; }
.form .axis.x { color: var(--danger); }
.form .axis.y { color: var(--good); }
.form .axis.z { color: var(--info); }

.form input[type="color"] { flex: none; width: 30px; padding: 0; overflow: hidden; border-color: var(--line); cursor: pointer; }
.form ::-webkit-color-swatch-wrapper { padding: 0; }
.form ::-webkit-color-swatch { border: 0; }
.form ::-moz-color-swatch { border: 0; }
.form .vague::-webkit-color-swatch { opacity: 0; }
.form .vague::-moz-color-swatch { opacity: 0; }

.form .picker { position: relative; display: flex; }
.form .picker select { width: var(--control); padding: 0 0 0 var(--control); appearance: none; }
.form .picker .icon { position: absolute; inset: 0; margin: auto; color: var(--muted); pointer-events: none; }

.form .control.asset { flex-wrap: wrap; row-gap: 2px; border-radius: var(--radius); }
.form .asset > input { text-overflow: ellipsis; }
.form .asset > button { width: var(--control); padding: 0; color: var(--muted); }
.form .asset.dropping { outline: 2px dashed var(--accent); }
.form .unstored { flex-basis: 100%; color: var(--warning); font-size: 11px; }

.form .control.list { display: grid; grid-template-columns: minmax(0, 1fr); gap: 2px; }
.form .list ol { display: grid; gap: 2px; list-style: none; }
.form .list li { display: flex; border-radius: var(--radius); }
.form .list li > .control { flex: 1; }
.form .control.object { display: grid; grid-template-columns: auto minmax(0, 1fr); gap: 2px 6px; padding-bottom: 4px; }
.form .object > span { font-size: 11px; }
.form :is(.row, .object) > .list:has(.object) { grid-column: 1 / -1; }
.form .row:has(> .list .object) > .marks { grid-area: 1 / 3; }
.form .list li:has(> .object) { align-items: start; padding-top: 3px; border-top: 1px solid var(--raised); }
.form .list .held { background: var(--tint); outline: 1px solid var(--accent); }
.form .list .grip { width: 20px; cursor: grab; touch-action: none; }
.form .list .grip .icon { stroke-width: 2.2; }
.form .list > button { justify-self: start; padding: 0 6px 0 2px; color: var(--muted); }

.form .readout { --name: clamp(110px, 45%, 170px); padding: 0; }
.form .readout .value { grid-column: 2 / -1; align-self: center; padding-right: 6px; font-variant-numeric: tabular-nums; text-align: right; overflow-wrap: anywhere; }
.form .graph { position: relative; height: 46px; padding: 6px 6px 6px 44px; border-radius: var(--radius); background: var(--raised); }
.form .graph svg { display: block; width: 100%; height: 100%; overflow: visible; fill: none; stroke: var(--info); stroke-width: 1.5; stroke-linecap: round; }
.form .graph path { vector-effect: non-scaling-stroke; }
.form .graph.axes path:nth-child(1) { stroke: var(--danger); }
.form .graph.axes path:nth-child(2) { stroke: var(--good); }
.form .graph span { position: absolute; top: 1px; left: 4px; color: var(--muted); font-size: 10px; }
.form .graph span:last-child { top: auto; bottom: 1px; }
`;
