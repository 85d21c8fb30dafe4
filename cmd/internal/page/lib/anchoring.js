// Scroll anchoring. When a card grows or shrinks, the control that was last used stays where it is on the screen.
// Browsers anchor on what is at the top of the window, if at all, and that is seldom what the user is touching.

export function setUpAnchoring() {
  /** @type {Element | null} */
  let anchor = null;
  let top = 0; // in the document
  const topOf = (/** @type {Element} */ element) => element.getBoundingClientRect().top + scrollY;
  let scrolled = scrollY;
  addEventListener("scroll", () => (scrolled = scrollY));

  for (const type of ["pointerdown", "focusin", "change"]) {
    const note = (/** @type {Event} */ { target }) => {
      anchor = target instanceof Element && target.closest("main") ? target : null;
      top = anchor ? topOf(anchor) : 0;
      scrolled = scrollY;
    };
    document.addEventListener(type, note, { capture: true });
  }
  const observer = new ResizeObserver(() => {
    if (!anchor?.getClientRects().length) return;
    const wasInSight = top > scrolled - innerHeight && top < scrolled + innerHeight;
    const moved = topOf(anchor) - top;
    top += moved;
    if (!wasInSight || moved === 0) return;
    // The browser may have scrolled already, where the page has become shorter.
    scrollTo(scrollX, scrolled + moved);
    scrolled = scrollY;
  });
  for (const card of document.querySelectorAll("main .card")) observer.observe(card);
}
