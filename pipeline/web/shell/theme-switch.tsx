import type { VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { Icon } from "../parts/icon.js";

const STORED_AS = "tagloom-theme";
const NEXT: Record<string, string> = { system: "dark", dark: "light", light: "system" };

export function ThemeSwitch(): VNode {
  const [theme, setTheme] = useState(localStorage.getItem(STORED_AS) ?? "system");
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = theme;
    localStorage.setItem(STORED_AS, theme);
  }, [theme]);
  const label = `Theme: ${theme}`;
  return (
    <button
      type="button"
      class="bare"
      title={label}
      aria-label={label}
      onClick={() => setTheme(NEXT[theme] ?? "system")}
    >
      <Icon name="moon" />
    </button>
  );
}
