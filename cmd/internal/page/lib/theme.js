// The switch between light and dark. The page follows the system until it is used.

import { button } from "./dom.js";

export function setUpTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const toggle = button("theme");
  const isDark = () => (document.documentElement.dataset.theme ?? (system.matches ? "dark" : "light")) === "dark";
  const show = () => toggle.setAttribute("aria-pressed", String(isDark()));
  const saved = remember();
  if (saved) document.documentElement.dataset.theme = saved;
  toggle.onclick = () => {
    document.documentElement.dataset.theme = isDark() ? "light" : "dark";
    remember(document.documentElement.dataset.theme);
    show();
  };
  system.onchange = show;
  show();
}

/** @param {string} [theme] */
function remember(theme) {
  try {
    if (theme) localStorage.setItem("theme", theme);
    return localStorage.getItem("theme");
  } catch {
    return null; // the browser forbids storage
  }
}
