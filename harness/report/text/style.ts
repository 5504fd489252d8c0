import { Chalk, type ChalkInstance } from "chalk";
import type { RenderOptions } from "../options.ts";

export interface Style {
  paint: ChalkInstance;
  /** The columns that are left for the text. */
  width: number;
}

export const toneColours = {
  passed: "green",
  failed: "red",
  error: "yellow",
  optional: "yellow",
  neutral: "cyan",
} as const;

export function styleOf({ colour, width }: RenderOptions): Style {
  return { paint: new Chalk({ level: colour ? 1 : 0 }), width: Math.max(width || 80, 40) };
}

export function narrowed(style: Style, columns = 2): Style {
  return { ...style, width: style.width - columns };
}
