/** How `setup` speaks with its user. */
export interface Dialogue {
  say(line: string): void;
  confirm(question: string): Promise<boolean>;
}
