"""What `life` makes of the machine: the kernel's limit, the cores, and memory."""

import os
import random
from collections.abc import Iterator
from functools import partial

from compare import require_same_cells
from report import MEGABYTE, Job, Row, Table, at_least, at_most, megabytes, ms, number
from rig import CORES, GOLLY, Command, Failure, Rig, Soup, Words, remove, run

TILES: Words = ("-engine", "tiles")


def kernel_share(rule: str, rig: Rig) -> Iterator[Row]:
    """A soup that fills a torus and is too young to have settled anywhere, less its set-up."""
    side, ticks = 2048, 200
    soup = Soup(side, f"{rule}:T{side},{side}")
    limits = dict(line.split() for line in run(rig.build / "bench" / "kernel-limit",
                                               rule).splitlines())
    for kernel, limit in limits.items():
        words = (*soup.options(), *TILES, "-threads", 1, "-kernel", kernel)
        times = rig.race({"set-up": rig.life(*words, "-ticks", 0),
                          "whole": rig.life(*words, "-ticks", ticks)})
        rate = side * side * ticks / (times["whole"].seconds - times["set-up"].seconds)
        yield [f"`{rule}`", kernel, number(float(limit) / 1e9), number(rate / 1e9),
               f"{rate / float(limit):.0%}"]


def speed_ups(rig: Rig, name: str, words: Words, targets: dict[int, float],
              prefix: Words = ()) -> Iterator[Row]:
    """A row for each count of threads, with the least speed-up that is wanted of it."""
    times = rig.race({
        str(threads): Command((*prefix, *rig.life(*words, *TILES, "-threads", threads).words))
        for threads in (1, *targets)})
    for threads, target in targets.items():
        many = times[str(threads)]
        yield [name, str(threads), ms(times["1"]), ms(many),
               *at_least(times["1"].seconds / many.seconds, target)]


def large_on_threads(rig: Rig) -> Iterator[Row]:
    counts = sorted({CORES, *(2**power for power in range(CORES.bit_length()))} - {1})
    targets = {**dict.fromkeys(counts, 1.6), 8 * CORES: 1.0}
    yield from speed_ups(rig, "soup 4096, 500 ticks", (*Soup(4096).options(), "-ticks", 500),
                         targets)


def small_on_threads(rig: Rig) -> Iterator[Row]:
    yield from speed_ups(rig, "soup 128, 30,000 ticks", (*Soup(128).options(), "-ticks", 30000),
                         {max(2, CORES): 0.95})


def crowded_threads(rig: Rig) -> Iterator[Row]:
    yield from speed_ups(rig, "soup 2048, 500 ticks, held to one core",
                         (*Soup(2048).options(), "-ticks", 500), {2: 0.8, 16: 0.8},
                         ("taskset", "-c", min(os.sched_getaffinity(0))))


def dense_memory(rig: Rig) -> Iterator[Row]:
    small, large = 4096, 12953
    times = rig.race({str(side): rig.life(*Soup(side).options(), *TILES, "-ticks", 100)
                      for side in (small, large)})
    for side, sample in times.items():
        yield [f"soup {side}, 100 ticks", "bytes a cell",
               *at_most(sample.peak_bytes / int(side)**2, 1)]
    before, after = times.values()
    # Ten times the work, and a tenth more for the caches that it outgrows.
    yield ["ten times the area", "times the memory",
           *at_most(after.peak_bytes / before.peak_bytes, 11)]
    yield ["ten times the area", "times the time", *at_most(after.seconds / before.seconds, 11)]


def glider_memory(rig: Rig) -> Iterator[Row]:
    """Side by side, since a lone one would not be stepped."""
    seed = rig.scratch / "gliders.rle"
    seed.write_text("x = 15, y = 3\nbo11bo$2bo11bo$3o9b3o!\n")
    brief, long = (rig.time(rig.life(seed, *TILES, "-ticks", ticks)) for ticks in (10**4, 10**8))
    yield ["two gliders on tiles, 10^8 ticks", "MB more than for 10^4",
           *at_most(max(0, long.peak_bytes - brief.peak_bytes) / MEGABYTE, 1)]


def scattered_memory(rig: Rig) -> Iterator[Row]:
    blocks = 10**6
    seed, stats = rig.scratch / "scattered.lif", rig.scratch / "scattered.csv"
    bits = random.Random(1).getrandbits
    with seed.open("w") as file:
        for _ in range(blocks):
            x, y = (min(bits(64) - 2**63, 2**63 - 2) for _ in "xy")
            file.write(f"{x} {y}\n{x + 1} {y}\n{x} {y + 1}\n{x + 1} {y + 1}\n")
    sample = rig.time(rig.life(seed, "-ticks", 1000, "-stats", stats))
    remove(seed)
    if stats.read_text().splitlines()[-1].split(",")[1] != str(4 * blocks):
        raise Failure("some of the blocks have changed")
    yield ["a million blocks all over the plane, 1,000 ticks", "MB",
           *at_most(sample.peak_bytes / MEGABYTE, 1024)]


def limited_memory(rig: Rig) -> Iterator[Row]:
    words = (GOLLY / "Patterns/HashLife/demonoid-c512-hashlife-friendly.mc.gz", "-ticks", "2^20")
    free = rig.life(*words, output="free.mc")
    limited = rig.life(*words, "-memory", "64M", output="limited.mc")
    wanted, taken = rig.time(free), rig.time(limited)
    require_same_cells(limited.output, free.output)
    yield [f"the demonoid, 2^20 ticks, `-memory 64M`: {ms(taken)} ms, against {ms(wanted)} ms "
           f"in {megabytes(wanted)} MB", "MB", *at_most(taken.peak_bytes / MEGABYTE, 64 * 1.1 + 16)]


KERNELS = Table(
    "kernel", "The kernel's limit",
    "Billions of cells a second on one core: the logic alone over data in L1, and `tiles` on a "
    "young soup that fills a torus of 2048 by 2048.",
    ["rule", "kernel", "the limit", "the engine", "share"],
    [Job(rule, partial(kernel_share, rule)) for rule in ("B3/S23", "B34/S34", "B3/S2-i34q")])
THREADS = Table(
    "threads", "Threads", "`life -engine tiles`, without input or output.",
    ["workload", "threads", "on one, ms", "on these, ms", "speed-up", "target"],
    [Job("large", large_on_threads), Job("small", small_on_threads),
     Job("crowded", crowded_threads)])
MEMORY = Table(
    "memory", "Memory", "The peak resident size of the whole process.",
    ["workload", "measure", "value", "target"],
    [Job("dense", dense_memory), Job("gliders", glider_memory),
     Job("scattered", scattered_memory), Job("limited", limited_memory)])
