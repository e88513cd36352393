/** A game without the editor, in which the index or an expanded panel is open. */
const tuning = ".frame:not(:has(.dock)):has(.desk .window:not(.collapsed), .desk .index:not([hidden]))";

export const styles = /* css */ `
.desk {
  position: absolute;
  inset: 0;
  container: desk / size;
  isolation: isolate;
  pointer-events: none;
}
.desk > *, .desk .window { pointer-events: auto; }
.desk .spoken { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); }
.desk .refusal { color: var(--danger); font-size: 11px; overflow-wrap: anywhere; }

.gear { position: absolute; z-index: 2; top: 8px; right: 8px; gap: 7px; height: 30px; padding: 0 8px 0 11px; border-radius: 15px; box-shadow: 0 1px 4px #0004; }
.gear .icon { width: 15px; height: 15px; }
.gear[aria-expanded="true"] .icon { color: var(--accent); }
.gear .rate { min-width: 36px; font-variant-numeric: tabular-nums; text-align: right; }
.gear .low { color: var(--danger); }

.index { position: absolute; z-index: 2; top: 46px; right: 8px; display: flex; flex-direction: column; width: 264px; max-height: calc(100% - 54px - var(--timeline, 0px)); }
.index .transport, .index-foot { display: flex; flex: none; align-items: center; gap: 2px; padding: 6px; }
.index .transport { border-bottom: 1px solid var(--line); }
.index .transport .icon-button { color: var(--text); }
.index .transport .paused { background: var(--tint); color: var(--accent); }
.index [aria-disabled="true"] { opacity: 0.35; cursor: default; }
.index .tick { flex: 1; overflow: hidden; padding-left: 4px; font-size: 11px; font-variant-numeric: tabular-nums; white-space: nowrap; }
.index .search { position: relative; display: flex; flex: none; align-items: center; margin: 6px 6px 2px; }
.index .search .icon { position: absolute; left: 6px; color: var(--muted); pointer-events: none; }
.index .search input { flex: 1; padding-left: 25px; }
.index .entries { flex: 1 1 auto; overflow: auto; padding: 4px 6px; }
.index .entries ul { list-style: none; }
.index .entries label { display: flex; align-items: center; gap: 8px; min-height: var(--control); padding: 1px 4px 1px 5px; border-radius: var(--radius); cursor: pointer; }
.index .entries label:hover { background: var(--raised); }
.index .entry { flex: 1; min-width: 0; overflow-wrap: anywhere; }
.index .entry small { display: block; color: var(--muted); font-size: 11px; }
.index .count { color: var(--muted); font-size: 11px; font-variant-numeric: tabular-nums; }
.index .entries kbd { min-width: 25px; text-align: center; }
.index .entries kbd:empty { visibility: hidden; }
.index li:not(.built-in, [hidden]) + .built-in { margin-top: 4px; padding-top: 4px; border-top: 1px solid var(--line); }
.index .nothing { padding: 8px 5px; }
.index-foot { justify-content: space-between; border-top: 1px solid var(--line); }

.desk > .windows { position: absolute; inset: 0; isolation: isolate; pointer-events: none; }
.window {
  /* On a small desk it stops short of the middle, where the player is. */
  --size: min(var(--width, clamp(260px, 50cqw - 40px, 320px)), 100cqw);
  --from: clamp(0px, var(--edge), 100cqh - 100px - var(--timeline, 0px));
  position: absolute;
  top: var(--from);
  right: clamp(0px, var(--right), 100cqw - var(--size));
  display: flex;
  flex-direction: column;
  width: var(--size);
  height: var(--height, auto);
  max-height: min(var(--height, 640px), 100cqh - var(--from) - 8px - var(--timeline, 0px));
  overflow: hidden;
}
.windows > .from-bottom { top: auto; bottom: var(--from); max-height: min(640px, 100cqh - var(--from) - 46px); }
.window-bar { display: flex; flex: none; align-items: center; padding: 3px 4px; border-bottom: 1px solid var(--line); background: var(--raised); }
.window-bar .title { flex: 1; justify-content: start; gap: 7px; padding: 0 2px; background: none; font-weight: 600; cursor: move; touch-action: none; user-select: none; }
.window-bar .title span { overflow: hidden; text-overflow: ellipsis; }
.window-body { flex: 1 1 auto; min-height: 0; overflow: hidden auto; overscroll-behavior: contain; }
.window .resize { position: absolute; bottom: 0; width: 13px; height: 13px; touch-action: none; }
.window .resize.left { left: 0; cursor: nesw-resize; }
.window .resize.right { right: 0; cursor: nwse-resize; }
.window:hover .resize::after { content: ""; position: absolute; inset: 3px; border: solid var(--muted); border-width: 0 1.5px 1.5px 0; border-radius: 0 0 5px; opacity: 0.6; }
.window .resize.left::after { scale: -1 1; }
.window .widen { width: calc(100% - 20px); margin: 0 10px 10px; }

.panel-dock { position: absolute; inset: 46px auto calc(8px + var(--timeline, 0px)); display: flex; flex-direction: column; gap: 6px; }
.panel-dock.left { left: 0; }
.panel-dock.right { right: 0; }
.panel-dock > .window { position: relative; inset: auto; flex: 0 1 auto; min-width: 100%; min-height: 32px; max-height: none; }
.panel-dock.left > .window { border-left: 0; border-radius: 0 9px 9px 0; }
.panel-dock.right > .window { border-right: 0; border-radius: 9px 0 0 9px; }
.panel-dock.left .resize.left, .panel-dock.right .resize.right { display: none; }
.desk:where(:has(.panel-dock.right .window)) .index { right: min(328px, 100% - 272px); }
.desk:is([data-docking="left"], [data-docking="right"])::before { content: ""; position: absolute; inset: 46px 0 8px auto; width: 320px; border: 2px dashed var(--accent); border-radius: 9px; background: color-mix(in srgb, var(--accent) 15%, transparent); }
.desk[data-docking="left"]::before { right: auto; left: 0; }

.desk .window.collapsed { flex: none; height: auto; }
.collapsed > :is(.window-body, .resize) { display: none; }
.collapsed > .window-bar { border: 0; }

.log { display: flex; flex-direction: column; gap: 6px; height: 100%; padding: 6px 6px 10px; }
.log .across { display: flex; gap: 4px; }
.log .across input { flex: 1; }
.log .lines { flex: 1 1 200px; min-height: 48px; overflow: auto; border-radius: var(--radius); background: var(--raised); font-size: 11px; }
.log ol:empty::before { content: "No events yet."; display: block; padding: 8px; color: var(--muted); }
.log li { display: grid; grid-template-columns: minmax(28px, auto) 1fr; column-gap: 7px; padding: 3px 6px; border-bottom: 1px solid var(--sunken); overflow-wrap: anywhere; }
.log li > :first-child { grid-row: span 2; font-variant-numeric: tabular-nums; text-align: right; white-space: nowrap; }
.log b { font-weight: 600; }
.log .emit { display: grid; gap: 4px; }
.log .payload { font: 11px var(--mono); }

.systems { padding: 7px 10px 10px; }
.systems li { display: flex; justify-content: space-between; margin-top: 4px; padding: 3px 6px; border-radius: var(--radius); font-variant-numeric: tabular-nums; background: linear-gradient(90deg, color-mix(in srgb, var(--accent) 24%, var(--sunken)) calc(var(--share) * 100%), var(--sunken) 0); }

@container desk (width < 520px) {
  .desk > .windows {
    inset: auto 0 0;
    margin-bottom: var(--timeline, 0);
    display: flex;
    flex-direction: column;
    max-height: 55%;
    overflow: auto;
    overscroll-behavior: contain;
    border-radius: 10px 10px 0 0;
    pointer-events: auto;
  }
  .desk .panel-dock { display: contents; }
  .desk .windows .window.card { position: static; flex: none; width: auto; height: auto; max-height: none; overflow: visible; border-width: 1px 0 0; border-radius: 0; box-shadow: none; }
  .window-bar { position: sticky; z-index: 1; top: 0; }
  .window-bar .title { cursor: default; touch-action: auto; }
  .window .resize, .window .docker { display: none; }
  .window-body { overflow: visible; }
  .log .lines { flex: none; height: 130px; }
  .desk .index.card { right: 8px; width: min(320px, 100% - 16px); }
}
/* In a narrow game the sheet lies beneath the picture. Unless the page has set a height, the game grows by as much:
   at 125% of its width, the upper 45% is 16:9. The factor makes a step at 520 px, as no query can ask about the host. */
:host([panel]) { overflow: clip; }
${tuning} ~ .sheet-room { padding-top: clamp(0px, (520px - 100%) * 10000, min(125%, 100svh)); }
@container (width < 520px) {
  ${tuning} .picture { bottom: 55%; }
  ${tuning} .legend { display: none; }
  ${tuning} .desk > :is(.windows, .index.card) { inset: calc(45% + 38px) 0 0; width: auto; max-height: none; margin: 0; border-width: 0; border-radius: 0; background: var(--surface); box-shadow: none; }
  ${tuning} .timeline { inset: 45% 0 auto; border-width: 0 0 1px; border-radius: 0; box-shadow: none; }
  ${tuning} .stick { margin-bottom: 0; }
}
@container desk (height < 280px) {
  .index { display: block; overflow: auto; }
}
`;
