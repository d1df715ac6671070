export interface RenderOptions {
  /** Terminal colours, for the text format. */
  color?: boolean;
}
