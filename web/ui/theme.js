/** Colours and plain controls for everything inside an element of class "ui". The rules yield to any class of a tool's. */
export const theme = /* css */ `
.ui {
  --surface: light-dark(#fff, #1b1d23);
  --raised: light-dark(#f6f5f2, #22252c);
  --sunken: light-dark(#efede8, #2b2e37);
  --hover: light-dark(#e4e1da, #373b46);
  --line: light-dark(#dcd9d2, #363a45);
  --text: light-dark(#1c1d21, #ecedf0);
  --muted: light-dark(#585b64, #a9aeb9);
  --accent: light-dark(#bd350d, #ff8259);
  --on-accent: light-dark(#fff, #1b1d23);
  --tint: light-dark(#fbe9e2, #3d2a26);
  --danger: light-dark(#b81d2a, #ff8f8f);
  --warning: light-dark(#805400, #ffc53d);
  --good: light-dark(#17703a, #7fd99f);
  --info: light-dark(#1a5cb8, #82b8ff);
  --shadow: 0 1px 2px #0003, 0 8px 28px #0004;
  --radius: 5px;
  --control: 24px;
  color: var(--text);
  font: 12px / 1.4 system-ui, sans-serif;
  scrollbar-color: var(--hover) transparent;
}
.ui:where(:not(.ui *)) { color-scheme: light dark; }
.ui[data-theme="light"] { color-scheme: light; }
.ui[data-theme="dark"] { color-scheme: dark; }
@media (pointer: coarse) { .ui { --control: 32px; } }

.ui [hidden], .ui[hidden] { display: none !important; }
:where(.ui) :where(h1, h2, h3, p, ul, ol, dl, dd) { margin: 0; padding: 0; font-size: inherit; }
:where(.ui) * { scrollbar-width: thin; }
:where(.ui) :focus-visible { outline: 2px solid var(--accent); outline-offset: -1px; }
:where(.ui) svg.icon { flex: none; width: 14px; height: 14px; }

:where(.ui) :where(button, input, select, textarea) {
  min-width: 0;
  margin: 0;
  border: 1px solid transparent;
  border-radius: var(--radius);
  background: var(--sunken);
  color: var(--text);
  font: inherit;
}
:where(.ui) :where(input, select) { height: var(--control); padding: 0 6px; }
:where(.ui) select { padding: 0 2px; cursor: pointer; }
:where(.ui) textarea { padding: 4px 6px; font: 11px / 1.5 var(--mono); resize: vertical; }
:where(.ui) :where(input, select, textarea):where(:hover) { border-color: var(--line); }
:where(.ui) ::placeholder { color: var(--muted); opacity: 1; }
:where(.ui) :where(input[type="checkbox"], input[type="radio"]) { flex: none; width: 15px; height: 15px; accent-color: var(--accent); cursor: pointer; }
:where(.ui) [aria-invalid="true"] { border-color: var(--danger); outline-color: var(--danger); }

:where(.ui) button {
  display: inline-flex;
  flex: none;
  align-items: center;
  justify-content: center;
  gap: 5px;
  min-height: var(--control);
  padding: 0 9px;
  white-space: nowrap;
  cursor: pointer;
}
:where(.ui) :where(button.quiet, button.icon-button) { background: none; }
:where(.ui) button:where(.icon-button) { width: var(--control); padding: 0; color: var(--muted); }
:where(.ui) button:where(:hover:enabled) { background: var(--hover); color: var(--text); }
:where(.ui) button:where([aria-pressed="true"], [aria-pressed="true"]:hover) { background: var(--tint); color: var(--accent); }
:where(.ui) button:where(.primary, .primary:hover) { background: var(--accent); color: var(--on-accent); font-weight: 600; }
:where(.ui) :disabled { opacity: 0.4; cursor: default; }
:where(.ui) kbd { padding: 0 5px; border: 1px solid var(--line); border-radius: 4px; background: none; box-shadow: none; color: var(--muted); font: 10px / 1.6 var(--mono); }
:where(.ui) .muted { color: var(--muted); }

:where(.ui) :where(dialog, .card), dialog:where(.ui) {
  border: 1px solid var(--line);
  border-radius: 9px;
  background: var(--surface);
  box-shadow: var(--shadow);
  color: var(--text);
}
:where(.ui) dialog, dialog:where(.ui) { width: min(420px, 100vw - 24px); padding: 16px; pointer-events: auto; }
:where(.ui) dialog::backdrop, dialog:where(.ui)::backdrop { background: #0007; }

.ui-toasts { position: absolute; z-index: 1000; inset: auto 10px 44px; display: grid; justify-items: center; gap: 6px; pointer-events: none; }
.ui-toasts > p { max-width: min(100%, 460px); padding: 7px 12px; overflow-wrap: anywhere; }
.ui-toasts > .error { border-color: var(--danger); color: var(--danger); }
`;
