export const styles = /* css */ `
.save { display: inline-flex; flex: none; gap: 1px; }
.save > .save-main { border-radius: var(--radius) 0 0 var(--radius); }
.save > .save-more { width: 20px; padding: 0; border-radius: 0 var(--radius) var(--radius) 0; }
@media (pointer: coarse) { .save > .save-more { width: var(--control); } }
.save-mark { width: 7px; height: 7px; border: 1px solid var(--muted); border-radius: 50%; }
.save[data-state="unsaved"] .save-mark { border-color: var(--accent); background: var(--accent); }
.save[data-state="unsaved"] > button:not(:hover) { background: var(--tint); }
.save[data-state="clash"] .save-mark { border-color: var(--danger); border-radius: 1px; background: var(--danger); rotate: 45deg; }

.save-menu { position: fixed; inset: auto; width: 224px; max-height: calc(100vh - 16px); margin: 0; padding: 4px; }
.save-menu > button { display: flex; justify-content: start; gap: 8px; width: 100%; min-height: calc(var(--control) + 2px); background: none; }
.save-menu > button:focus { outline: none; background: var(--sunken); }
.save-menu > button:focus-visible { outline: 2px solid var(--accent); }
.save-menu svg { color: var(--muted); }
.save-menu > hr { margin: 4px; border: 0; border-top: 1px solid var(--line); }

.save-dialog > form { display: grid; grid-template-columns: minmax(0, 1fr); gap: 12px; margin: 0; }
.save-dialog h2 { font-size: 14px; font-weight: 600; overflow-wrap: anywhere; }
.save-dialog p { overflow-wrap: anywhere; white-space: pre-line; }
.save-dialog p:empty { display: none; }
.save-dialog .save-error { color: var(--danger); }
.save-dialog .save-field { display: grid; gap: 4px; }
.save-dialog .save-field > input { height: 30px; }
.save-dialog footer { display: flex; flex-wrap: wrap; justify-content: end; gap: 6px; }
.save-dialog footer > button { min-height: max(28px, var(--control)); padding: 0 12px; }

.save-dialog:has(.clashes) { width: min(540px, 100vw - 24px); }
.clashes { display: grid; gap: 10px; max-height: 48vh; overflow: auto; }
.clashes fieldset { display: grid; grid-template-columns: repeat(2, minmax(0, 1fr)); gap: 6px; min-width: 0; margin: 0; padding: 0; border: 0; }
.clashes legend { margin-bottom: 4px; padding: 0; font-weight: 600; overflow-wrap: anywhere; }
.clashes label { display: grid; grid-template-columns: auto minmax(0, 1fr); align-content: start; gap: 2px 7px; padding: 7px 8px; border: 1px solid var(--line); border-radius: var(--radius); cursor: pointer; }
.clashes label:has(:checked) { border-color: var(--accent); background: var(--tint); }
.clashes label > :last-child { grid-column: 2; overflow-wrap: anywhere; }
.clashes code { font: 11px / 1.5 var(--mono); }
`;
