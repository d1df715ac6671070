#!/usr/bin/env python3
import argparse

parser = argparse.ArgumentParser()
parser.add_argument("command", choices=["reverse", "number", "longest"])
parser.add_argument("file")
args = parser.parse_args()

with open(args.file, encoding="utf-8", newline="\n") as file:
    lines = [line.removesuffix("\n") for line in file]

if args.command == "reverse":
    print("\n".join(reversed(lines)))
elif args.command == "number":
    print("\n".join(f"{index}\t{line}" for index, line in enumerate(lines, 1)))
else:
    print(max(lines, key=len))
