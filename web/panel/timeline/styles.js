/** A game whose timeline can be seen. */
const timed = ".frame:where(:has(.timeline:not([hidden])):not(:has(.editor.stopped)))";

export const timelineStyles = /* css */ `
${timed} { --timeline: 40px; }
${timed} .legend { bottom: calc(10px + var(--timeline)); left: calc(10px + var(--clear-from, 0) * 100%); max-width: calc((var(--clear-to, 1) - var(--clear-from, 0)) * 100% - 20px); }
${timed} :is(.stick, .compass) { margin-bottom: var(--timeline); }
${timed} .ui-toasts { bottom: 84px; }
.frame:has(.timeline.rewound) .picture :is(.legend, .stick, .hints), .frame:has(.editor.stopped) .timeline { display: none; }

.timeline {
  position: absolute;
  z-index: 2;
  inset: auto 6px 4px;
  display: flex;
  align-items: center;
  gap: 4px;
  height: 38px;
  padding: 0 6px;
  user-select: none;
  -webkit-user-select: none;
}
.timeline > button { height: 28px; min-width: max(28px, var(--control)); padding: 0 8px; }
.timeline > [aria-disabled="true"] { opacity: 0.4; cursor: default; }
.timeline > .go { width: 124px; }
.timeline .clock { flex: none; min-width: 54px; font-size: 11px; font-variant-numeric: tabular-nums; line-height: 1.25; text-align: right; white-space: nowrap; }
.timeline .clock > * { display: block; }
.timeline .clock small { color: var(--muted); font-size: 10px; }

.timeline .track { position: relative; flex: 1; align-self: stretch; min-width: 0; margin: 0 10px; }
.timeline .scrubber { position: absolute; inset: 0; cursor: ew-resize; touch-action: none; outline: none; }
.timeline .scrubber::after { content: ""; position: absolute; inset: 0 -10px; }
.timeline .scrubber::before, .timeline :is(.played, .looped, .invitation, .promise) { position: absolute; inset: 7px 0; border-radius: 4px; }
.timeline .scrubber::before { content: ""; background: var(--sunken); }
.timeline .played { width: calc(var(--at) * 100%); background: var(--tint); }
.timeline.looping .played { display: none; }
.timeline .looped { right: calc((1 - var(--to)) * 100%); left: calc(var(--from) * 100%); display: none; border: solid var(--accent); border-width: 2px 0; border-radius: 0; background: var(--tint); }
.timeline.looping .looped { display: block; }
.timeline :is(.invitation, .promise) { right: 12px; bottom: 11px; overflow: hidden; color: var(--muted); font-size: 11px; line-height: 18px; text-align: right; white-space: nowrap; }
.timeline .invitation::before { content: "← " / ""; }
.timeline:is(.rewound, .tried, .empty) .invitation, .timeline:not(.empty) .promise { display: none; }
.timeline .event-marks i { position: absolute; bottom: 7px; left: calc(var(--at) * 100% - 1.5px); width: 3px; height: 5px; border-radius: 1.5px; background: light-dark(oklch(52% 0.15 var(--hue)), oklch(78% 0.13 var(--hue))); }
.timeline:is(.rewound, .tried) .event-marks i { bottom: 12px; height: 12px; }
.timeline .playhead { position: absolute; inset: 3px auto 3px calc(var(--at) * 100% - 4px); width: 8px; border: 1px solid var(--surface); border-radius: 4px; background: var(--accent); }
.timeline.looping .playhead { width: 4px; margin-left: 2px; background: var(--text); }
.timeline .scrubber:focus-visible .playhead { outline: 2px solid var(--text); }
.timeline .loop-end { position: absolute; inset-block: 7px; width: 10px; background: var(--accent); cursor: col-resize; touch-action: none; }
.timeline .loop-end::before { content: ""; position: absolute; inset: 6px 4px; border-radius: 1px; background: var(--on-accent); }
.timeline .loop-end::after { content: ""; position: absolute; inset-block: -7px; width: var(--control); }
.timeline .loop-end.from { right: calc((1 - var(--from)) * 100%); border-radius: 4px 0 0 4px; }
.timeline .loop-end.from::after { right: 0; }
.timeline .loop-end.to { left: calc(var(--to) * 100%); border-radius: 0 4px 4px 0; }
.timeline .loop-end:focus-visible { outline: 2px solid var(--text); outline-offset: 1px; }
.timeline .tip { position: absolute; z-index: 1; bottom: calc(100% + 6px); left: calc(var(--at) * 100%); translate: calc(var(--at) * -100%); max-width: 60cqw; padding: 4px 8px; overflow: hidden; border-radius: var(--radius); font-size: 11px; text-overflow: ellipsis; white-space: pre; pointer-events: none; }
.timeline.rewound .tip { margin-bottom: calc(var(--control) + 10px); }
.timeline .tip::first-line { color: var(--muted); }

/* Dark in either theme, as the paths' colours are made for the picture. */
.timeline .what-if { position: absolute; bottom: calc(100% + 6px); left: calc(var(--middle) * 100%); translate: calc(var(--middle) * -100%); display: flex; align-items: center; gap: 10px; height: calc(var(--control) + 6px); max-width: 100%; padding: 0 10px; overflow: hidden; color: #f2f4f8; white-space: nowrap; }
.timeline .what-if :is(b, .advice) { min-width: 0; overflow: hidden; text-overflow: ellipsis; }
.timeline .what-if button { border-radius: 7px; background: #3a3f4d; color: inherit; pointer-events: auto; }
.timeline .what-if button:hover { background: #4b5163; }
.timeline .what-if button[aria-pressed="true"] { background: #f2f4f8; color: #14161d; }
.timeline .what-if button:first-child { margin-left: -8px; }
.timeline .what-if button:not(:first-child) { margin-right: -8px; }
.timeline .what-if .path-key { display: flex; gap: 10px; min-width: 0; }
.timeline .what-if .path::before { content: ""; display: inline-block; width: 16px; height: 3px; margin-right: 5px; background: repeating-linear-gradient(90deg, #f2f4f8 0 4px, transparent 0 6px); vertical-align: middle; }
.timeline .what-if .path.after::before { background: #22d3ee; }
.timeline .what-if [role="progressbar"] { position: absolute; bottom: 0; left: 0; width: calc(var(--done) * 100%); height: 3px; background: #22d3ee; }

@container desk (width < 600px) {
  .timeline { gap: 2px; padding: 0 3px; }
  .timeline > button, .timeline > .go { justify-content: center; width: auto; padding: 0; }
  .timeline > button > span { display: none; }
  .timeline .clock { min-width: 44px; }
}
@container desk (width < 280px) {
  .timeline .clock { display: none; }
}
`;
