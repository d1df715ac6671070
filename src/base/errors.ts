/** A failure that the user can fix. The CLI prints the message alone and exits with 2; any other error is a bug. */
export class SkilltwinError extends Error {
  override name = "SkilltwinError";
}
