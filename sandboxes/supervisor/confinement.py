"""What every process of a skill is held to, whether the supervisor starts it or a warm Python does."""

import resource

import kernel


def offer_to_end_first():
    """When memory runs out, the kernel is to end a skill before the nursery, or anything else on the machine."""
    kernel.write_setting("/proc/self/oom_score_adj", b"1000")


def confine(limits, seccomp_filter, kept_capabilities=0):
    # The ceilings lie above the limits, so that a call is seen to pass a limit before a system call fails.
    for kind, ceiling in (
        (resource.RLIMIT_NPROC, limits[b"processes"] * 2),
        (resource.RLIMIT_DATA, limits[b"memoryBytes"] * 4),
        (resource.RLIMIT_NOFILE, 1024),
        (resource.RLIMIT_CORE, 0),
    ):
        hard = resource.getrlimit(kind)[1]
        resource.setrlimit(kind, (ceiling if hard < 0 else min(ceiling, hard),) * 2)
    kernel.drop_capabilities(kept_capabilities)
    kernel.filter_calls(seccomp_filter)
