import { expect, test } from "vitest";
import { openSkill } from "./harness.js";

const START = "echo a >here; git init -q;";

test.each([
  "rm here",
  "rm -f /tmp/gone",
  "cp here copy",
  "cp /etc/hosts copy",
  "echo b | tee /etc/motd",
  "sed s/a/b/ /etc/hosts",
  "ls /etc; stat /etc/hosts; gstat /etc/hosts",
  "git tag; git remote -v; git checkout -q -b topic",
  "openssl rand -hex 4",
  "exec 3>copy; tee /dev/fd/3 <here; test -s copy",
])("only runs: %s", async (script) => {
  const { run } = await openSkill();
  expect(await run(`set -e; ${START} ${script}`)).toMatchObject({ commands: [], stderr: "", ending: { status: 0 } });
});

test.each([
  ["rm gone", "rm gone", 1],
  ["rm /var/lib/app/lock", "rm /var/lib/app/lock", 0],
  ["cd /var/lib/app; rm lock", "rm lock", 0],
  ["cp here /opt/app/conf", "cp here /opt/app/conf", 0],
  ["sed -Ei s/a/b/ /etc/app.conf", "sed -Ei s/a/b/ /etc/app.conf", 0],
  ["sudo sed -i s/a/b/ /etc/app.conf", "sed -i s/a/b/ /etc/app.conf", 0],
  ["find /var/app -mtime +1 -delete", "find /var/app -mtime +1 -delete", 0],
  ["git -C /opt/app status", "git -C /opt/app status", 0],
  ["git -c a.b=c switch -c topic origin/main", "git checkout -c topic origin/main", 128],
  ["openssl ecparam -name prime256v1", "openssl ecparam -name prime256v1", 0],
])("records: %s", async (script, command, status) => {
  const { run } = await openSkill();
  expect(await run(`${START} ${script}`)).toMatchObject({ commands: [command], ending: { status } });
});

test("tee gets the folder that a server would have had", async () => {
  const { run } = await openSkill();
  expect(await run("echo a | tee /etc/app/conf; cat /etc/app/conf")).toMatchObject({
    commands: ["tee /etc/app/conf"],
    stdout: "a\na\n",
  });
});

test("the same call is a step or not by what is there at the time", async () => {
  const { run } = await openSkill();
  expect((await run("touch a; rm -f a; rm -f a; touch a; rm -f a")).commands).toEqual(["rm -f a"]);
});

test("a file's name is neither read as code nor as UTF-8", async () => {
  const { run } = await openSkill();
  const script = String.raw`for name in $'\xff' "'; exit 9 #" '$(exit 9)' '*' $'a\nb'; do touch "$name"; rm "$name" || exit; done`;
  expect(await run(script)).toMatchObject({ commands: [], stderr: "", ending: { status: 0 } });
});

test("a tool takes as many paths as xargs gives it", async () => {
  const { run } = await openSkill();
  expect(await run("seq 5000 | xargs touch; seq 5000 | xargs rm; ls")).toMatchObject({ commands: [], stdout: "" });
});
