import { hash } from "node:crypto";
import type { World } from "./contract.js";

export interface WorldFacts {
  /** Seconds since 1970, at which the clock stands until the skill sleeps. */
  time: number;
  hostname: string;
  homeFolder: string;
  workFolder: string;
  /** Each process draws its random numbers from its PID. */
  firstPid: number;
  hashSeed: number;
  /** What /dev/urandom holds. */
  noise: Buffer;
}

function noise(seed: string): Buffer {
  return Buffer.concat(Array.from({ length: 256 }, (_, index) => hash("sha512", seed + index, "buffer")));
}

/** The clocks differ in every component, down to the half of the day and the fraction of the second. */
export const WORLDS: Record<World, WorldFacts> = {
  0: {
    time: Date.parse("2031-03-11T09:26:17.125Z") / 1000,
    hostname: "larch",
    homeFolder: "/home/ash",
    workFolder: "/srv/amber/work",
    firstPid: 2100,
    hashSeed: 1,
    noise: noise("larch"),
  },
  1: {
    time: Date.parse("2032-10-21T16:43:52.750Z") / 1000,
    hostname: "rowan",
    homeFolder: "/home/elm",
    workFolder: "/srv/coral/work",
    firstPid: 5347,
    hashSeed: 2,
    noise: noise("rowan"),
  },
};
