import { type Additions, drawFoundation } from "./foundation.js";
import type { Kit } from "./kit.js";
import type { Lane } from "./lane.js";
import { type Nursery, startNursery } from "./nursery.js";

/** How long the common nursery waits for another skill. */
const LINGER_MS = 2000;

export interface Lease {
  lane: Lane;
  release(): void;
}

interface Member {
  key: string;
  nursery: Nursery;
  taken: Set<Lane>;
  idleTimer?: NodeJS.Timeout;
}

/** Hands out lanes, and starts and closes the nurseries behind them. An idle one keeps no process alive. */
export class Pool {
  readonly #members = new Set<Member>();

  constructor(private readonly kit: Kit) {}

  async lease(additions: Additions): Promise<Lease> {
    const key = JSON.stringify(additions);
    const member =
      [...this.#members].find((known) => known.key === key && freeLane(known)) ?? this.#add(key, additions);
    const lane = freeLane(member) as Lane;
    member.taken.add(lane);
    clearTimeout(member.idleTimer);
    member.nursery.setBusy(true);
    await member.nursery.ready.catch((refusal) => {
      this.#remove(member);
      throw refusal;
    });
    const isCommon = !additions.plugin && !additions.links.length;
    return { lane, release: () => this.#release(member, lane, isCommon ? LINGER_MS : 0) };
  }

  #add(key: string, additions: Additions): Member {
    const member = { key, nursery: startNursery(drawFoundation(this.kit, additions)), taken: new Set<Lane>() };
    this.#members.add(member);
    return member;
  }

  #release(member: Member, lane: Lane, lingerMs: number): void {
    member.taken.delete(lane);
    if (member.taken.size) return;
    member.nursery.setBusy(false);
    member.idleTimer = setTimeout(() => this.#remove(member), lingerMs).unref();
  }

  #remove(member: Member): void {
    this.#members.delete(member);
    member.nursery.close();
  }
}

function freeLane({ nursery, taken }: Member): Lane | undefined {
  return nursery.lanes.find((lane) => lane.isOpen && !taken.has(lane));
}
