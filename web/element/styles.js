// A string, because a content policy and a bundler both leave that alone.
export const styles = /* css */ `
:host {
  display: block;
  position: relative;
  width: 100%;
  aspect-ratio: 16 / 9;
  overflow: hidden;
  contain: content;
}
:host([hidden]) { display: none; }

.frame {
  all: initial;
  visibility: inherit;
  pointer-events: inherit;
  --accent: var(--pitlane-accent, #ffc53d);
  --mono: ui-monospace, SFMono-Regular, Menlo, Consolas, monospace;
  container-type: size;
  border-radius: inherit;
  color: #f2f4f8;
  color-scheme: dark;
  font: 13px / 1.45 system-ui, sans-serif;
}
.frame, .stage, canvas, .poster, .tools, .tool, .problems, .stage::after { position: absolute; inset: 0; }
.picture, .problems, .tool:not(.dock) { position: absolute; inset: var(--picture-inset, 0); }
.picture { border-radius: inherit; }
.caption { position: absolute; top: 0; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); white-space: pre; }
.dock ~ .tool, .tool:has(~ .dock) { z-index: 1; container-type: size; }
/* These lie over the sheet that a docked tool lays on the picture. */
.frame:has(.dock) :is(.stick, .leave) { z-index: 1; }
.frame:has(.dock) .problems { z-index: 2; }
/* A scene's clear colour may let the page show through. */
.frame:not([data-scene]), [data-lost] { background: #14161d; }
.frame * { box-sizing: border-box; }
canvas, .poster { width: 100%; height: 100%; }

.stage {
  outline: none;
  border-radius: inherit;
  user-select: none;
  -webkit-user-select: none;
  -webkit-tap-highlight-color: transparent;
}
[data-scene] .stage { cursor: pointer; }
[data-scene][data-active] .stage { cursor: grab; touch-action: none; }
[data-scene][data-active] .stage:active { cursor: grabbing; }
[data-scene][data-active] .stage[data-pointer="game"] { cursor: default; }
[data-scene][data-active] .stage[data-pointer="button"] { cursor: pointer; }
.stage:focus-visible::after { content: ""; border: 2px solid var(--accent); border-radius: inherit; pointer-events: none; }
[data-lost] canvas { visibility: hidden; }

.poster { object-fit: cover; pointer-events: none; }
.poster:not([src]), [data-scene] .poster { display: none; }

.chip {
  margin: 0;
  padding: 6px 12px;
  border: 1px solid #ffffff1f;
  border-radius: 10px;
  background: #12141bdb;
  color: inherit;
  font: inherit;
  pointer-events: none;
}
kbd {
  padding: 1px 6px;
  border-radius: 5px;
  background: #3a3f4d;
  box-shadow: 0 1px 0 #0008;
  font: 600 11px / 1.6 var(--mono);
}

.legend {
  display: none;
  position: absolute;
  left: 10px;
  bottom: 10px;
  max-width: calc(100% - 20px);
  max-height: 45%;
  overflow: hidden;
  flex-wrap: wrap;
  gap: 4px 14px;
  padding: 6px 10px 6px 7px;
  list-style: none;
  overflow-wrap: anywhere;
}
.legend kbd { margin-right: 2px; }
[data-controls] .legend { display: flex; }
[data-touch][data-drives] .legend { max-width: calc(100% - 156px); }
[data-touch][data-drives][data-active] .legend { display: none; }

.hints { position: absolute; top: 10px; left: 10px; white-space: nowrap; pointer-events: none; }
.enter, .escape { display: none; border-radius: 99px; }
[data-scene]:not([data-active]):is([data-controls], [data-touch], :hover) .enter { display: block; }
[data-scene][data-active]:not([data-touch]) .escape { display: block; animation: vanish 0.4s 3s forwards; }
[data-touch] .for-mouse, .frame:not([data-touch]) .for-touch { display: none; }
.leave { display: none; position: absolute; top: 10px; left: 10px; min-height: 40px; padding: 0 16px; pointer-events: auto; }
[data-scene][data-touch][data-active] .leave { display: block; }

.stick {
  display: none;
  position: absolute;
  right: 16px;
  bottom: 16px;
  width: min(120px, 50cqh);
  aspect-ratio: 1;
  border: 2px solid #ffffff59;
  border-radius: 50%;
  background: #12141b66;
  opacity: 0.55;
  pointer-events: none;
}
[data-touch][data-drives] .stick { display: block; }
[data-active] .stick { opacity: 1; pointer-events: auto; touch-action: none; }
.knob {
  position: absolute;
  inset: 28%;
  border-radius: 50%;
  background: #f2f4f8;
  box-shadow: 0 2px 8px #0008;
  translate: calc(var(--x, 0) * 70%) calc(var(--y, 0) * -70%);
}

.loading { display: none; position: absolute; top: 50%; left: 50%; translate: -50% -50%; width: min(220px, 80%); padding: 10px 14px 14px; }
[data-loading] .loading { display: block; }
[data-loading][data-scene] .loading { animation: vanish 0.2s 0.3s reverse backwards; }
.amount { float: right; color: #b4bac8; font-variant-numeric: tabular-nums; }
.bar { height: 4px; margin-top: 8px; overflow: hidden; border-radius: 2px; background: #ffffff26; }
.bar > div { width: var(--done, 35%); height: 100%; border-radius: 2px; background: var(--accent); }
.bar:not([aria-valuenow]) > div { animation: sweep 1.1s ease-in-out infinite; }

.tools, .tool, .problems { pointer-events: none; }
:where(.tool > *), .problem { pointer-events: auto; }

.problems { display: flex; flex-direction: column; align-items: center; gap: 8px; padding: 10px; }
.problem {
  --tone: #ff8585;
  display: flex;
  flex-direction: column;
  width: min(100%, 600px);
  min-height: 0;
  overflow: hidden;
  border: 1px solid #ffffff24;
  border-radius: 12px;
  background: #191c25;
  box-shadow: 0 8px 28px #0007;
  overflow-wrap: anywhere;
}
.problem[role="status"] { --tone: var(--accent); width: auto; max-width: min(100%, 600px); }
.problem.blocking { margin: auto; }
.problem.blocking:not(:has(.diagnostic)) { width: min(100%, 440px); }
.problem-header { display: flex; align-items: center; gap: 9px; padding: 10px 14px; font-size: 14px; }
.problem-header::before { content: ""; flex: none; width: 9px; height: 9px; border-radius: 50%; background: var(--tone); }
.problem-header strong { flex: 1; font-weight: 600; }
.problem-header button {
  width: 28px;
  height: 28px;
  margin: -4px -6px -4px 0;
  padding: 0;
  border: 0;
  border-radius: 6px;
  background: none;
  color: #b4bac8;
  font: 20px / 1 system-ui, sans-serif;
  cursor: pointer;
}
.problem-header button:hover { background: #ffffff1a; }
.problem :focus-visible { outline: 2px solid var(--accent); outline-offset: -2px; }
.problem-body { display: grid; gap: 10px; padding: 0 14px 13px; overflow: auto; scrollbar-width: thin; }
.problem p { margin: 0; color: #c5cad6; }
.problem pre { margin: 0; padding: 7px 10px; border-radius: 7px; background: #0d0f14; font: 12px / 1.5 var(--mono); white-space: pre-wrap; tab-size: 2; }
.diagnostic { display: grid; gap: 4px; padding-top: 10px; border-top: 1px solid #ffffff14; }
.diagnostic:not([data-severity="error"]) { --tone: #ffc53d; }
.severity { margin-right: 4px; color: var(--tone); font-size: 11px; font-weight: 700; letter-spacing: 0.05em; text-transform: uppercase; }
.place { color: #b4bac8; font: 12px var(--mono); }
.excerpt { display: flex; gap: 12px; }
.excerpt code { font: inherit; }
.line { flex: none; color: #8d94a6; user-select: none; }
.excerpt mark { background: none; color: var(--tone); text-decoration: underline wavy; text-underline-offset: 3px; }
.suggestion { color: #8fe0ac; }
.suggestion::first-letter { text-transform: uppercase; }
.frame:has(.problem) .hints { display: none; }

@keyframes sweep { from { translate: -100%; } to { translate: 290%; } }
@keyframes vanish { to { opacity: 0; } }
@media (prefers-reduced-motion: reduce) { .bar:not([aria-valuenow]) > div { animation: none; } }
`;
