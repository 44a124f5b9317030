import type { VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { IconButton } from "../parts/button.js";

const STORED_AS = "tagloom-theme";
const NEXT: Record<string, string> = { system: "dark", dark: "light", light: "system" };

export function ThemeSwitch(): VNode {
  const [theme, setTheme] = useState(localStorage.getItem(STORED_AS) ?? "system");
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = theme;
    localStorage.setItem(STORED_AS, theme);
  }, [theme]);
  return <IconButton name="moon" label={`Theme: ${theme}`} run={() => setTheme(NEXT[theme] ?? "system")} />;
}
