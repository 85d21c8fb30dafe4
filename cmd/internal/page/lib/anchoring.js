// Scroll anchoring. When a card grows or shrinks, the control that was last used stays where it is on the screen.
// Browsers anchor on what is at the top of the window, if at all, and that is seldom what the user is touching.

export function setUpAnchoring() {
  /** @type {Element | null} */
  let anchor = null;
  let top = 0; // of the anchor, in the document
  let scrolled = 0;
  let pageHeight = 0;
  const topOf = (/** @type {Element} */ element) => element.getBoundingClientRect().top + scrollY;
  const note = () => {
    top = anchor ? topOf(anchor) : 0;
    scrolled = scrollY;
    pageHeight = document.body.scrollHeight;
  };
  // Scrolling moves a sticky card in the document. A page that has become shorter scrolls by itself.
  addEventListener("scroll", () => pageHeight === document.body.scrollHeight && note());

  for (const type of ["pointerdown", "focusin", "change"]) {
    const choose = (/** @type {Event} */ { target }) => {
      anchor = target instanceof Element && target.closest("main") ? target : null;
      note();
    };
    document.addEventListener(type, choose, { capture: true });
  }
  const observer = new ResizeObserver(() => {
    const wasInSight = anchor?.getClientRects().length && Math.abs(top - scrolled) < innerHeight;
    if (anchor && wasInSight && topOf(anchor) !== top) {
      const [from, newTop] = [scrollY, topOf(anchor)];
      scrollTo(scrollX, scrolled + newTop - top);
      // A sticky card ignores the scrolling, which would then move only the form beside it.
      if (Math.abs(topOf(anchor) - newTop) > 1) scrollTo(scrollX, from);
    }
    note();
  });
  for (const card of document.querySelectorAll("main .card")) observer.observe(card);
}
