/**
 * Follows drags that start on an element, by mouse, pen or finger.
 * @param {HTMLElement} element
 * @param {(press: PointerEvent) => {move: (event: PointerEvent) => void, end?: (event: PointerEvent) => void} | undefined} begin
 *   gives nothing to leave a press alone
 */
export function onDrag(element, begin) {
  element.addEventListener("pointerdown", (press) => {
    const drag = press.button === 0 && press.isPrimary && begin(press);
    if (!drag) return;
    const life = new AbortController();
    const { signal } = life;
    // The page hears the end even if the element is moved or removed on the way.
    const page = element.ownerDocument;
    /** @param {PointerEvent} event */
    const end = (event) => {
      if (event.pointerId !== press.pointerId) return;
      life.abort();
      drag.end?.(event);
    };
    if (press.isTrusted) element.setPointerCapture(press.pointerId);
    page.addEventListener("pointermove", (event) => event.pointerId === press.pointerId && drag.move(event), {
      signal,
    });
    page.addEventListener("pointerup", end, { signal, capture: true });
    page.addEventListener("pointercancel", end, { signal, capture: true });
  });
}
