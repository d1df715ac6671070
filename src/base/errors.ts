/** A failure that the user can fix. The CLI prints the message alone and exits with 2; any other error is a bug. */
export class SkilltwinError extends Error {
  override name = "SkilltwinError";
}

/** The cause and its first remedy, to be followed by ", or" and another. */
export function explainWriteFailure(error: unknown): string {
  const { code, message } = error as NodeJS.ErrnoException;
  if (code === "ENOSPC" || code === "EDQUOT") return "the disk is full. Free some space";
  return code === "EISDIR" ? "it is a folder. Move that" : `${message}. Fix that`;
}
