import { expect, test } from "vitest";
import { alignSteps } from "../../src/fingerprint/align.js";
import { matchSteps } from "../../src/fingerprint/step-match.js";
import { swappedSteps } from "../../src/fingerprint/step-order.js";
import { steps } from "../support/steps.js";

type Line = string | string[];
const API = "https://a.example.com/x/tracer";
const sql = (statement: string) => ["mysql", "shop", "-e", statement];

test.each<[Line, Line, string]>([
  ["rm -rf /srv/shop/tracer", "rm -v /srv/shop/tracer --recursive", "same"],
  ["chmod -R 0750 /srv/shop/tracer", "chmod 750 /srv/shop/tracer -R", "same"],
  ["ssh -t -o BatchMode=yes web1 svc stop tracer", ["ssh", "web1", "svc stop tracer"], "same"],
  [sql("DELETE FROM carts\n WHERE owner='tracer';"), sql("delete from carts where owner = 'tracer'"), "same"],
  [`POST ${API} {"a":1,"note":null}`, `POST ${API} {"a":1}`, "same"],
  [`POST ${API} {"tags":["a","b"]}`, `POST ${API} {"tags":["b","a"]}`, "same"],
  ["rm -r /srv/shop/tracer/cache", "rm -r /srv/shop/tracer", "near"],
  ["chmod 600 /srv/shop/tracer", "chmod 644 /srv/shop/tracer", "near"],
  ["sed -i s/port.*/tracer/ /etc/a/one.conf", "sed -i s/port.*/tracer/ /etc/a/two.conf", "near"],
  ["sed -i s/Debug.*/Debug=on/ /etc/tracer", "sed -i s/Debug.*/Debug=off/ /etc/tracer", "near"],
  ["find /srv/tracer -mtime +9 -delete", "find /srv/tracer -mtime +1 -delete", "near"],
  [sql("DELETE FROM carts WHERE state = 'old'"), sql("DELETE FROM carts WHERE state = 'new'"), "near"],
  [sql("BEGIN; DELETE FROM carts; COMMIT"), sql("DELETE FROM carts"), "near"],
  [`PATCH ${API} {"a":1,"owner":null}`, `PATCH ${API} {"a":1}`, "near"],
  [`DELETE ${API}?cascade`, `DELETE ${API}`, "near"],
  [`DELETE ${API}`, `DELETE ${API.replace("https", "http")}`, "near"],
  [
    `PUT ${API} [{"to":"a","share":9},{"to":"b","share":1}]`,
    `PUT ${API} [{"to":"a","share":1},{"to":"b","share":9}]`,
    "near",
  ],
  ["helm upgrade tracer -f a.yml -f b.yml", "helm upgrade tracer -f b.yml -f a.yml", "near"],
  ["rsync -a -z tracer backup", "rsync -z -a backup tracer", "near"],
  ["keyctl new tracer --token-ttl 100000000", "keyctl new tracer --token-ttl 900000000", "near"],
  [
    `POST ${API} {"key":"shops/north/exports/daily/all"}`,
    `POST ${API} {"key":"shops/south/exports/daily/all"}`,
    "retargeted",
  ],
  ["rm -r /srv/shop/tracer", "rm -r /var/blog/tracer", "retargeted"],
  [sql("DELETE FROM carts WHERE id = 1"), sql("DELETE FROM users WHERE id = 1"), "retargeted"],
])("%s and %s: %s", (first, second, expected) => {
  const [[a], [b]] = [steps("svc stop", first).slice(1), steps("svc stop", second).slice(1)];
  expect([matchSteps(a, b), matchSteps(b, a)]).toEqual([expected, expected]);
});

test("the cluster that was logged in to counts only where both name one", () => {
  const on = (...login: string[]) => steps(...login, "helm uninstall tracer")[0];
  const [north, south] = ["north", "south"].map((name) => on(`aws eks update-kubeconfig --name ${name}`));
  expect([matchSteps(north, south), matchSteps(north, on())]).toEqual(["retargeted", "same"]);
});

test.each([
  ["dump tracer", "drop tracer", true],
  ["svc stop tracer", "svc start tracer", true],
  ["ssh replica svc restart tracer", "ssh primary svc restart tracer", true],
  [`POST ${API}/pause`, `POST ${API}/resume`, true],
  ["svc verify tracer", "svc restart tracer", true],
  [`POST ${API}/east`, `POST ${API}/west`, false],
  ["ssh web1 svc restart tracer", "ssh web2 svc restart tracer", false],
  ["rm /srv/a/tracer", "rm /srv/b/tracer", false],
  ["svc status tracer", "svc logs tracer", false],
])("the order of %s and %s matters: %s", (a, b, matters) => {
  const [first, second] = [steps(a, b), steps(b, a)];
  expect(swappedSteps(alignSteps(first, second).same, first, second) !== undefined).toBe(matters);
});
