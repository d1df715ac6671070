export interface PackageName {
  ecosystem: "python" | "npm";
  name: string;
}

/** Import names that are published under another name. The bare name may well belong to someone else. */
const DISTRIBUTIONS = new Map(
  Object.entries({
    attr: "attrs",
    bs4: "beautifulsoup4",
    Bio: "biopython",
    Crypto: "pycryptodome",
    cv2: "opencv-python-headless",
    dateutil: "python-dateutil",
    discord: "discord.py",
    dns: "dnspython",
    docx: "python-docx",
    dotenv: "python-dotenv",
    faiss: "faiss-cpu",
    fitz: "PyMuPDF",
    frontmatter: "python-frontmatter",
    git: "GitPython",
    github: "PyGithub",
    google: "google-genai",
    googleapiclient: "google-api-python-client",
    jose: "python-jose",
    jwt: "PyJWT",
    magic: "python-magic",
    MySQLdb: "mysqlclient",
    nacl: "PyNaCl",
    OpenSSL: "pyOpenSSL",
    pdfminer: "pdfminer.six",
    PIL: "Pillow",
    pptx: "python-pptx",
    psycopg2: "psycopg2-binary",
    readability: "readability-lxml",
    serial: "pyserial",
    skimage: "scikit-image",
    sklearn: "scikit-learn",
    slugify: "python-slugify",
    telegram: "python-telegram-bot",
    websocket: "websocket-client",
    whisper: "openai-whisper",
    whois: "python-whois",
    yaml: "PyYAML",
    zmq: "pyzmq",
  }),
);

/** Registry names only: no option, path, URL or anything that a shell would read. */
const SAFE_NAME = {
  python: /^[a-z\d]([\w.-]{0,98}[a-z\d])?$/i,
  npm: /^(@[a-z\d][\w.-]{0,99}\/)?[a-z\d][\w.-]{0,99}$/,
};
const ARCHIVE = /\.(whl|zip|tar|tgz|tbz|txz|gz|bz2|xz|lz|lzma)$/i;

export function isSafeName({ ecosystem, name }: PackageName): boolean {
  return SAFE_NAME[ecosystem].test(name) && !ARCHIVE.test(name);
}

export function distributionOf(importName: string): string {
  return DISTRIBUTIONS.get(importName) ?? importName;
}

/** The command that would install what skills failed to import, in the order given. Empty when no name is safe. */
export function setupCommandFor(missing: readonly PackageName[]): string {
  const words = missing
    .map(packageHolding)
    .filter(isSafeName)
    .map(({ ecosystem, name }) => (ecosystem === "npm" ? `npm:${name}` : name));
  return words.length > 0 ? `skilltwin setup --with ${[...new Set(words)].join(" ")}` : "";
}

/** The package that an import such as "yaml.loader" or "@scope/kit/part" comes from. */
function packageHolding({ ecosystem, name }: PackageName): PackageName {
  if (ecosystem === "python") return { ecosystem, name: distributionOf(name.split(".")[0] ?? "") };
  return { ecosystem, name: name.split("/", name.startsWith("@") ? 2 : 1).join("/") };
}
