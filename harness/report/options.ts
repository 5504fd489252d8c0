export interface RenderOptions {
  colour?: boolean;
  /** In columns. */
  width?: number;
  /** A shell command that grades this submission again, to which `--only NAME` can be added. */
  rerun?: string;
}
