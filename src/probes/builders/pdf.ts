const FIRST_PAGE_OBJECT = 5;

/**
 * Builds a PDF from a line with the page size, a line with the information dictionary, and the pages, each after
 * a line "page" and with one PDF string to a line. The well-kept PDF writers are asynchronous and tens of megabytes.
 */
export function buildPdf(source: string): Uint8Array {
  const [head = "", ...pages] = source.split(/^page$/m);
  const [size = "", information] = head.split("\n");
  const top = Number(size.split(" ")[1]) - 72;
  const kids = pages.map((_, index) => `${FIRST_PAGE_OBJECT + 2 * index} 0 R`);
  const objects = [
    "<< /Type /Catalog /Pages 2 0 R >>",
    `<< /Type /Pages /Kids [${kids.join(" ")}] /Count ${pages.length} >>`,
    "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >>",
    `<< ${information} >>`,
    ...pages.flatMap((page, index) => {
      const lines = page.split("\n").filter(Boolean);
      const stream = `BT /F1 10 Tf 16 TL 54 ${top} Td\n${lines.map((line) => `${line} Tj T*\n`).join("")}ET`;
      const contents = `/Contents ${FIRST_PAGE_OBJECT + 2 * index + 1} 0 R`;
      return [
        `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 ${size}] /Resources << /Font << /F1 3 0 R >> >> ${contents} >>`,
        `<< /Length ${stream.length} >>\nstream\n${stream}\nendstream`,
      ];
    }),
  ];

  let body = "%PDF-1.4\n%\xe2\xe3\xcf\xd3\n";
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  for (const [index, object] of objects.entries()) {
    table += `${String(body.length).padStart(10, "0")} 00000 n \n`;
    body += `${index + 1} 0 obj\n${object}\nendobj\n`;
  }
  const trailer = `trailer\n<< /Size ${objects.length + 1} /Root 1 0 R /Info 4 0 R >>\nstartxref\n${body.length}\n%%EOF\n`;
  return Buffer.from(body + table + trailer, "latin1");
}
