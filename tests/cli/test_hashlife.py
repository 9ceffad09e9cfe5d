"""HashLife as a whole: on any threads, through streams, and short of memory."""
import random
import re
import unittest

from golly import PATTERNS, needs_golly
from support import GLIDER, CommandTest, life106, moved

METAPIXELS = next(PATTERNS.glob("HashLife/**/metapixel-galaxy.mc.gz"), None)
R_PENTOMINO = {(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)}


def streams_and_debris():
    """Two uneven streams of gliders that pass each other, and a third that crashes."""
    chance = random.Random(1)
    cells = moved(R_PENTOMINO, 9000, 8000) | moved(R_PENTOMINO, -900, 0)
    for lane, sign in ((0, 1), (60, -1), (1000, 1)):
        place = -8000
        while place < 7000:
            place += chance.randrange(12, 62)
            cells |= moved({(sign * x, sign * y) for x, y in GLIDER}, place + lane, place)
    return cells


class HashLifeTest(CommandTest):
    def test_the_bytes_are_those_of_tiles_on_any_threads_and_memory(self):
        words = (self.write("seed.lif", life106(streams_and_debris())), "-ticks", 12345,
                 "-format", "mc")
        expected = self.life(*words, "-engine", "tiles", "-threads", 1).stdout
        for threads in (1, 2, 3, 16):
            for memory in ("1G", "5M"):
                with self.subTest(threads=threads, memory=memory):
                    done = self.life(*words, "-engine", "hashlife", "-threads", threads,
                                     "-memory", memory)
                    self.assertEqual(done.stdout, expected)

    @needs_golly
    def test_thrashing_is_noted_once_with_a_limit_that_ends_it(self):
        words = (METAPIXELS, "-ticks", 16384, "-engine", "hashlife", "-threads", 1, "-format", "mc")
        short = self.life(*words, "-memory", "4M")
        limits = re.findall(r"short of memory.*-memory (\d+M) or more", short.stderr)
        self.assertEqual(len(limits), 1, short.stderr)
        ample = self.life(*words, "-memory", limits[0])
        self.assertEqual(ample.stderr, "")
        self.assertEqual(ample.stdout, short.stdout)


if __name__ == "__main__":
    unittest.main()
