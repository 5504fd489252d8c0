export interface RenderOptions {
  colour?: boolean;
  /** Shows every case by itself, and not each cause once. */
  full?: boolean;
  /** Whose report it is, for the top of a page. */
  student?: string;
  /** In columns. */
  width?: number;
  /** A shell command that grades this submission again, to which `--only NAME` can be added. */
  rerun?: string;
}
