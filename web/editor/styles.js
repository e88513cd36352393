export const styles = /* css */ `
/* A game that the page has not sized grows to make room for the panes. */
:host([editor]) { aspect-ratio: auto; }
:host([editor])::before { content: ""; display: block; padding-top: max(56.25%, min(560px, 100svh)); }

.tool > .editor {
  position: absolute;
  inset: 0;
  display: grid;
  grid-template:
    "toolbar toolbar toolbar" auto
    "tree picture inspector" minmax(0, 1fr)
    "tree text inspector" auto
    / min(var(--tree-size, 230px), 30%) minmax(0, 1fr) min(var(--inspector-size, 320px), 45%);
}
.editor > :is(.toolbar, .pane-tabs, section) { min-width: 0; min-height: 0; border: 0 solid var(--line); background: var(--surface); }
.editor [aria-disabled="true"] { opacity: 0.4; cursor: default; }
.editor .empty, .chooser .empty:not(:empty) { flex: 1; padding: 24px 16px; text-align: center; }
.pane-bar { display: flex; flex: none; align-items: center; gap: 4px; padding: 6px 8px; }
.pane-bar > :is(input, .count) { flex: 1; }

.editor > .toolbar { grid-area: toolbar; display: flex; flex-wrap: wrap; align-items: center; gap: 4px 12px; padding: 5px 8px; border-bottom-width: 1px; }
@media not (pointer: coarse) { .editor > .toolbar { --control: 28px; } }
.editor > .toolbar :is(.group, .toolbar-tools, .toolbar-file) { display: flex; align-items: center; gap: 2px; }
.editor > .toolbar > .group, .editor > .toolbar > .toolbar-file { gap: 4px; }
.editor > .toolbar .play { min-width: 70px; }
.editor > .toolbar > .toolbar-tools { flex: 1; flex-wrap: wrap; justify-content: center; }
.toolbar-tools > .group + .group { margin-left: 5px; padding-left: 7px; border-left: 1px solid var(--line); }
.toolbar-tools svg.icon { width: 16px; height: 16px; }
.toolbar-file { margin-left: auto; }
.snap-step { position: relative; }
.snap-step input { width: 56px; padding-right: 18px; appearance: textfield; }
.snap-step input::-webkit-inner-spin-button { display: none; }
.snap-step span { position: absolute; top: 50%; right: 6px; translate: 0 -50%; pointer-events: none; }

.editor > .tree { grid-area: tree; display: flex; flex-direction: column; border-right-width: 1px; }
.tree > :last-child { padding-block: 3px; border-top: 1px solid var(--line); }
.tree > .entities { flex: 1; contain: strict; overflow: hidden auto; overscroll-behavior: contain; user-select: none; }
.entities > .rows { position: relative; }
.entities [role="option"] { position: absolute; inset-inline: 4px; display: flex; align-items: center; gap: 7px; height: var(--row); padding: 0 7px; border-radius: var(--radius); cursor: default; }
.entities [role="option"]:hover { background: var(--raised); }
.entities :is(.id, .detail) { overflow: hidden; text-overflow: ellipsis; white-space: pre; }
.entities .detail { flex: 1; font-size: 11px; text-align: right; }
.entities :is(.icon, .detail) { color: var(--muted); }
.entities [role="option"][aria-selected="true"] { background: var(--tint); }
.entities [aria-selected="true"] :is(.icon, .id) { color: var(--accent); font-weight: 600; }
.entities[aria-activedescendant]:focus-visible { outline: none; }
.entities:focus-visible .current { outline: 1.5px solid var(--accent); outline-offset: -1.5px; }

.editor > .inspector { grid-area: inspector; position: relative; scroll-padding-top: 32px; overflow: hidden auto; overscroll-behavior: contain; border-left-width: 1px; }
.inspector > div > :is(header, footer) { display: grid; grid-template-columns: minmax(0, 1fr); gap: 6px; padding: 6px 8px 8px; }
.inspector > div > footer { padding-top: 10px; border-top: 1px solid var(--line); }
.inspector > div > header > :is(.name, h2) { font-size: 13px; font-weight: 600; line-height: var(--control); }
.inspector > div > header > .note:empty { display: none; }
.inspector header .tags, .inspector header .tags ul { display: flex; flex-wrap: wrap; gap: 4px; min-width: 0; }
.inspector header .tags ul:empty { display: none; }
.inspector header .tags li { display: flex; align-items: center; gap: 2px; min-width: 0; padding-left: 9px; border-radius: 99px; background: var(--tint); overflow-wrap: anywhere; }
.inspector header .tags li button { border-radius: 99px; }
.inspector header .tags li .icon { width: 10px; }
.inspector header .tags input { flex: 1 1 80px; width: 80px; }
.inspector .jumps { display: flex; flex-wrap: wrap; gap: 4px; }
.inspector .jumps button { padding: 0 7px; border-color: var(--line); background: none; color: var(--muted); font-size: 11px; }
.inspector .jumps button:hover { color: var(--accent); }
.inspector .share { flex: none; margin-inline: 4px; font-size: 11px; }
.component-bar { position: sticky; top: 0; z-index: 2; display: flex; align-items: center; padding: 2px 8px 2px 2px; border-top: 1px solid var(--line); background: var(--raised); }
.component-bar h3 { flex: 1; min-width: 0; }
.component-bar .fold { justify-content: start; width: 100%; padding: 0 4px; font-weight: 600; }
.component-bar .fold[aria-expanded="false"] .icon { rotate: -90deg; }
.inspector .need { display: flex; flex-wrap: wrap; align-items: center; gap: 4px 8px; margin: 6px 8px 0; padding: 6px 8px; border-left: 2px solid var(--warning); border-radius: var(--radius); background: var(--raised); }
.inspector .need p { flex: 1 1 200px; overflow-wrap: anywhere; }
.inspector .need b { color: var(--warning); font-weight: 600; }
.cheat-sheet { display: grid; gap: 2px; padding: 14px 10px; border-top: 1px solid var(--line); }
.inspector h2.unseen { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); }
.cheat-sheet h2 { font-size: 13px; }
.cheat-sheet dl { display: grid; grid-template-columns: auto 1fr; align-items: center; gap: 8px 12px; margin-top: 14px; }
.cheat-sheet dt { display: flex; gap: 3px; }

.editor > .text { grid-area: text; display: none; position: relative; height: min(var(--text-size, 38cqh), 70cqh); border-top-width: 1px; }
.editor[data-text] > .text { display: block; }
.editor > .pane-tabs { grid-area: tabs; display: none; gap: 4px; padding: 4px 8px; border-block-width: 1px; }
.pane-tabs button { flex: 1; min-height: 28px; font-weight: 600; }
.splitter { z-index: 3; width: 5px; cursor: col-resize; touch-action: none; }
.splitter:is(:hover, :focus-visible) { outline: none; background: var(--accent); }
.splitter.for-tree { grid-area: tree; justify-self: end; margin-right: -3px; }
.splitter.for-inspector { grid-area: inspector; margin-left: -3px; }
.splitter.for-text { grid-area: text; width: auto; height: 5px; margin-top: -3px; cursor: row-resize; }
.editor:not([data-text]) > .for-text { display: none; }

.viewport { grid-area: picture; position: relative; overflow: hidden; touch-action: none; user-select: none; -webkit-user-select: none; }
.viewport:focus-visible { outline-width: 1px; }
.dropping .editor > .viewport::after { content: "Drop a model where it should stand, or an image on a shape"; position: absolute; inset: 6px; align-content: end; padding: 14px 70px; border: 2px dashed #fff; border-radius: 9px; background: linear-gradient(to top, #12141bdb, #12141b00 90px); color: #fff; font-weight: 600; text-align: center; pointer-events: none; }
.viewport svg { position: absolute; pointer-events: none; }
.viewport .x { color: #ff5c66; }
.viewport .y { color: #7bdc4a; }
.viewport .z { color: #52a3ff; }
.viewport .xyz { color: #f2f4f8; }
.gizmo { width: 100%; height: 100%; fill: none; stroke-linecap: round; stroke-linejoin: round; }
.gizmo [data-handle] { cursor: pointer; }
.gizmo [data-handle]:is(:hover, .held) { color: #ffe14d; }
.gizmo .grip { stroke: transparent; stroke-width: calc(var(--control) - 10px); pointer-events: stroke; }
.gizmo .stroke { stroke: currentColor; stroke-width: 2.5; filter: drop-shadow(0 0 0.7px #000); }
.gizmo .far { stroke: currentColor; opacity: 0.35; }
.gizmo .tip { fill: currentColor; stroke: transparent; stroke-width: 9; filter: drop-shadow(0 0 0.7px #000); pointer-events: all; }
.gizmo .plane { fill: currentColor; fill-opacity: 0.35; stroke: currentColor; pointer-events: all; }
.gizmo .middle { fill: #fff; stroke: #0008; }
.compass { bottom: 6px; right: 6px; width: 64px; height: 64px; fill: currentColor; }
.compass path { stroke: currentColor; stroke-width: 2; }
.compass circle { fill: currentColor; }
.compass text { fill: #14161d; font: 700 9px system-ui, sans-serif; text-anchor: middle; dominant-baseline: central; }
.viewport > .readout:not(:empty) { position: absolute; top: 10px; left: 50%; translate: -50%; padding: 4px 10px; border-radius: 99px; background: #12141bdb; color: #f2f4f8; font: 11px var(--mono); white-space: pre; }
.frame:has(.editor) .hints .enter, .frame:has(.editor.stopped) :is(.legend, .stick) { display: none; }
[data-touch][data-drives] .editor:not(.stopped) .compass { display: none; }

dialog.chooser { width: min(560px, 100vw - 24px); max-height: min(560px, 76dvh); margin-top: 12dvh; padding: 0; overflow: hidden; }
dialog.chooser[open] { display: flex; flex-direction: column; }
.chooser > .pane-bar { --control: 30px; gap: 10px; padding: 10px 10px 10px 16px; border-bottom: 1px solid var(--line); }
.chooser h2 { font-size: 13px; }
.choices { padding: 6px; overflow: auto; }
.choices h3 { padding: 8px 10px 4px; color: var(--muted); font-size: 10px; letter-spacing: 0.06em; text-transform: uppercase; }
.choices [role="option"] { display: flex; align-items: center; gap: 10px; min-height: calc(var(--control) + 4px); padding: 0 10px; border-radius: var(--radius); cursor: pointer; }
.choices strong { flex: none; min-width: 120px; font-weight: 600; }
.choices span { overflow: hidden; color: var(--muted); text-overflow: ellipsis; white-space: nowrap; }
.choices [aria-selected="true"] { background: var(--tint); }
.choices [aria-selected="true"] strong { color: var(--accent); }

@container (width < 760px) {
  .tool > .editor { grid-template: "toolbar" auto "picture" minmax(0, 1fr) "tabs" auto "pane" minmax(0, 1fr) / minmax(0, 1fr); }
  .editor > .pane-tabs { display: flex; }
  .editor[data-pane] > section { grid-area: pane; height: auto; border-width: 0; }
  .editor:not([data-pane="entities"]) > .tree,
  .editor:not([data-pane="inspector"]) > .inspector,
  .editor:not([data-pane="text"]) > .text,
  .editor :is(.splitter, .text-toggle) { display: none; }
}
@container (480px <= width < 760px) and (height < 480px) {
  .tool > .editor { grid-template: "toolbar toolbar" auto "picture tabs" auto "picture pane" minmax(0, 1fr) / minmax(0, 1fr) 280px; }
  .editor > .pane-tabs { border-width: 0 0 1px; }
}
@container (width < 640px) {
  .editor > .toolbar { column-gap: 4px; }
  .editor > .toolbar > .toolbar-tools { order: 1; flex-basis: 100%; justify-content: space-between; }
  .toolbar-tools > .group + .group { margin: 0; padding: 0; border: 0; }
}
`;
