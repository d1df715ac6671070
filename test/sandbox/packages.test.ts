import { expect, test } from "vitest";
import { setupCommandFor } from "../../src/sandbox/packages.js";

const python = (name: string) => ({ ecosystem: "python", name }) as const;
const npm = (name: string) => ({ ecosystem: "npm", name }) as const;

test("names each distribution once, in the order given", () => {
  const missing = [
    python("sklearn.svm"),
    npm("@scope/kit/part"),
    python("boto3"),
    npm("viem/chains"),
    python("sklearn"),
  ];
  expect(setupCommandFor(missing)).toBe("skilltwin setup --with scikit-learn npm:@scope/kit boto3 npm:viem");
});

test.each(["--index-url=x", "a;b", "$(x)", "a b", "./local", "https://a.example/x", "", "a\nb"])(
  "leaves out %j",
  (name) => {
    expect(setupCommandFor([python(name), npm(name)])).toBe("");
  },
);
