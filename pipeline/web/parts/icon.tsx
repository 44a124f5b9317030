import type { VNode } from "preact";

const PATHS = {
  chevron: "M6 4l4 4-4 4",
  close: "M4 4l8 8M12 4l-8 8",
  collapse: "M5 2.5l3 3 3-3M5 13.5l3-3 3 3",
  moon: "M13.5 9.5A5.8 5.8 0 016.5 2.5a5.8 5.8 0 107 7z",
  expand: "M5 5.5l3-3 3 3M5 10.5l3 3 3-3",
  outward: "M6 4h6v6M12 4l-8 8",
  plus: "M8 3v10M3 8h10",
  refresh: "M13.5 8a5.5 5.5 0 11-1.7-4M12.5 1.5v3h-3",
  undo: "M5.5 3L2.5 6l3 3M2.5 6H10a3.5 3.5 0 010 7H7",
  upload: "M8 10V2.5M5 5.5l3-3 3 3M2.5 10v3.5h11V10",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): VNode {
  return (
    <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
