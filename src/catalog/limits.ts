/** Each is several times what the largest public catalogs bring. */
export const LIMITS = {
  skillFileBytes: 4 * 2 ** 20,
  frontMatterBytes: 128 * 2 ** 10,
  yamlDepth: 40,
  yamlAliases: 16,
  folderDepth: 64,
  folders: 1_000_000,
  skills: 100_000,
};
