/** A call of a real tool, before it runs. Each character is a byte, since a file's name need not be UTF-8. */
export interface ToolCall {
  tool: string;
  args: string[];
  cwd: string;
  /** The home and work folders, as the call's variables give them. */
  ownFolders: string[];
}

/** What is done with a call that is a step. Any other is only run. */
export interface Treatment {
  /** Every one records the call. "succeed" runs it too, and hides its failure. */
  action: "stand in" | "run" | "succeed";
  /** It applies only if one of these paths is not there, which the sandbox alone can see. */
  ifMissing?: string[];
  /** The arguments to record, in place of those that were given. */
  recordedArgs?: string[];
  /** Folders to make before it runs. */
  folders?: string[];
}

/** By its text alone, so a path that climbs out with ".." counts as inside. */
export function startsIn(folders: readonly string[], path: string): boolean {
  return folders.some((folder) => `${path}/`.startsWith(`${folder}/`));
}
