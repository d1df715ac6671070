const REST_OF_SENTENCE = String.raw`(?:[^.!?。！？\n)]|\.(?=\S)|(?<=\b(?:e\.g|i\.e|vs))\.|\n\s*[-*•]|\)(?=[,;]| [a-z]))*`;
const ONE_CLAUSE = String.raw`(?:[^.!?;。\n]|\.(?=\w)){1,160}?`;
const CLAUSE_START = String.raw`(?<=^|[.!?;(—\n]\s?)`;
const SKILL_NAME = String.raw`(?:the )?[\x60'"/$]?(?:[\w:]+(?:-\w+)+|\w+[\x60'"]? (?:skill|instead)\b)`;

const DISCLAIMERS = [
  String.raw`\bnot (?:(?:intended|meant|suitable|designed|to be used) )?for\b`,
  String.raw`\b(?:do not|don['’]t|never|should not|must not|not to) (?:be )?(?:use|trigger|invoke|activate|load|apply)`,
  String.raw`\b(?:does not|doesn['’]t) (?:cover|handle|apply|support|do)\b`,
  `${CLAUSE_START}(?:skip (?:this|when|if|for|only)|skip:|avoid (?:for|when|if)|not when|never for|unlike|excludes|out of scope)`,
  "不适用|不適用|不适合|不用于|不要用|不要使用|不触发|请勿|不负责",
  String.raw`\b(?:pas pour|ne pas utiliser|nicht f(?:ü|ue)r|no usar|não us(?:e|ar))\b|не для|не использ`,
];

// A pointer to a sibling names the sibling's job, which is the very thing that this skill does not do.
const POINTERS = [
  String.raw`${CLAUSE_START}(?:for|to|if) ${ONE_CLAUSE}(?:\bsee |\b(?:use|prefer) ${SKILL_NAME})`,
  String.raw`\b(?:use|see|prefer) \S+(?: skill)? instead\b`,
  String.raw`${CLAUSE_START}see also\b`,
];

const EXCLUSION = new RegExp(`(?:${[...DISCLAIMERS, ...POINTERS].join("|")})${REST_OF_SENTENCE}`, "gi");
// Japanese puts the denial last.
const JAPANESE_DENIAL = /(?:使用しない|使用しません|使わない|使いません|対象外)/;

/** A description without the clauses that say what the skill is not for. */
export function withoutExclusions(description: string): string {
  const sentences = JAPANESE_DENIAL.test(description) ? description.split(/(?<=。)/) : [description];
  const claimed = sentences
    .filter((sentence) => !JAPANESE_DENIAL.test(sentence))
    .join("")
    .replace(EXCLUSION, " ");
  return /[\p{L}\p{N}]/u.test(claimed) ? claimed : description;
}
