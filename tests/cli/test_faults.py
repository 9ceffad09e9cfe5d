"""Whatever call fails, there is one message, no crash, no leak and no partial file."""
import os
import platform
import re
import resource
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from support import TESTDATA, CommandTest

SEED = TESTDATA / "glider.lif"
CONFIGURATION = """\
ticks: 3
new_life_spawn: [3]
world_dimensions: {x: {minimum: -99, maximum: 99}}
output_file: out/last.rle.gz
output_directory: out
stats_file: out/stats.csv
checkpoint_file: out/saved
every: 2
"""


class FullDisk(CommandTest):
    def test_a_full_device_is_an_error_for_every_output(self):
        for flag in "-output", "-stats":
            self.refused(1, ["/dev/full: ", "No space"], SEED, flag, "/dev/full")
        with open("/dev/full", "wb") as full:
            for flags in [SEED], [SEED, "-outdir", "-"], [SEED, "-stats", "-"], ["-help"]:
                self.refused(1, ["standard output: ", "No space"], *flags, stdout=full)

    def test_a_size_limit_leaves_older_files_and_whole_rows(self):
        def limit():
            resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))

        self.write("old", "old")
        big = ["-random", "1000x1000", "-seed", 1, "-ticks", 2, "-threads", 2]
        for flags in [[*big, "-output", "old"], [*big, "-outdir", "frames"],
                      [*big, "-checkpoint", "saved"],
                      [SEED, "-stats", "old", "-every", 1, "-ticks", 9999]]:
            self.refused(1, "cannot write", *flags, preexec_fn=limit)
            self.assertEqual(self.read("old"), "old")
        self.assertEqual(self.names(), ["old", "old.partial"])
        self.assertRegex(self.read("old.partial"), r"\n\d+,5(,\d+){4}\n\Z")

    def test_running_out_of_memory_tells_the_tick_and_saves_it(self):
        flags = ["-random", "64x64", "-seed", 1, "-rule", "B2/S", "-engine", "cells", "-ticks", 150,
                 "-format", "rle"]
        said = self.refused(1, "-memory", *flags, "-memory", "1M", "-checkpoint", "saved")
        tick = re.search(r"at tick \d+", said).group()
        done = self.life(*flags, "-engine", "tiles", "-checkpoint", "saved")
        self.assertIn(tick, done.stderr)
        self.assertEqual(done.stdout, self.life(*flags, "-engine", "tiles").stdout)


@unittest.skipIf(os.environ.get("LIFE_SANITIZER") or platform.libc_ver()[0] != "glibc",
                 "the allocator can be replaced only in glibc, and not under a sanitizer")
class EachCallFails(CommandTest):
    in_memory = True

    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        cls.shim = Path(scratch.name, "faults.so")
        subprocess.run(["cc", "-shared", "-fPIC", "-o", cls.shim,
                        Path(__file__).with_name("faults.c")], check=True)

    def files(self):
        return {name: (self.folder / "out" / name).read_bytes() for name in self.names("out")}

    def attempt(self, call, number, flags, older):
        shutil.rmtree(self.folder / "out")
        (self.folder / "out").mkdir()
        for name, contents in older.items():
            self.write(f"out/{name}", contents)
        done = self.life(*flags, status=None, env={
            "LD_PRELOAD": str(self.shim), "FAULT_CALL": call, "FAULT_NUMBER": str(number)})
        counts = re.search(r"calls (\d+) held (\d+)\n", done.stderr)
        self.assertTrue(counts, f"{call} {number}: status {done.returncode}, {done.stderr}")
        return done, done.stderr[:counts.start()], int(counts[1]), int(counts[2])

    def fail_each(self, call, words, *more, older=None):
        (self.folder / "out").mkdir(exist_ok=True)
        older = older or {"last.rle.gz": b"old", "stats.csv": b"old", "2.txt": b"old"}
        flags = ["-configuration", self.write("life.yaml", CONFIGURATION), "-quiet", *more]
        done, _, calls, held = self.attempt(call, 0, flags, older)
        self.assertEqual(done.returncode, 0, done.stderr)
        right = self.files()
        failures = 0
        for number in range(1, calls + 1):
            done, said, _, left = self.attempt(call, number, flags, older)
            where = f"{call} {number}: {done.stderr}"
            self.assertLessEqual(left, held, where)
            files = self.files()
            if done.returncode != 0:
                failures += 1
                self.assertEqual(done.returncode, 1, where)
                self.assertRegex(said, rf"\Alife: .*{words}.*\n\Z", where)
                self.assertRegex(files.pop("stats.csv.partial", b"\n"), rb"\n\Z", where)
                for name, contents in files.items():
                    whole = name == "saved" or contents in (older.get(name), right.get(name))
                    self.assertTrue(whole, f"{name} after {where}")
                self.life(*flags, env={"LD_PRELOAD": str(self.shim)})
            files = self.files()
            self.assertEqual(files, {**right, "saved": files["saved"]}, where)
        self.assertGreater(failures, 0)
        return right

    def test_each_allocation(self):
        finished = self.fail_each("allocate", "memory", SEED, "-engine", "hashlife")
        self.fail_each("allocate", "memory", SEED, "-engine", "cells", "-ticks", 5, older=finished)

    def test_each_write_close_sync_and_rename(self):
        soup = ["-random", "80x80", "-seed", 1, "-threads", 2]
        for call, words in [("write", "No space"), ("close", "Input/output error"),
                            ("sync", "Input/output error"), ("name", "Input/output error")]:
            finished = self.fail_each(call, words, *soup)
            self.fail_each(call, words, *soup, "-ticks", 10, older=finished)
