export const HOST_NAMES = ["spec", "claude-code", "openclaw", "codex", "gemini-cli", "vscode", "copilot-cli"] as const;

export type HostName = (typeof HOST_NAMES)[number];
