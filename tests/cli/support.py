"""What the tests of the command share. $LIFE names the binary."""
import os
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
TESTDATA = ROOT / "testdata"
LIFE = os.environ.get("LIFE", str(ROOT / "build" / "life"))
TIMEOUT = 120  # only ends a hang: sanitizers on a busy machine are slow

GLIDER = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}


def life106(cells):
    """The exact Life 1.06 text of some (x, y) pairs."""
    return "#Life 1.06\n" + "".join(f"{x} {y}\n" for x, y in sorted(cells))


def cells_of(text):
    """The set of (x, y) pairs in Life 1.06 text."""
    return {tuple(map(int, line.split())) for line in text.splitlines() if line[:1] != "#"}


def moved(cells, dx, dy):
    return {(x + dx, y + dy) for x, y in cells}


class CommandTest(unittest.TestCase):
    """Each test runs the command in a scratch folder of its own, self.folder."""

    in_memory = False  # for tests that would spend their time waiting for a disk to sync

    def setUp(self):
        quick = self.in_memory and os.access("/dev/shm", os.W_OK)
        scratch = tempfile.TemporaryDirectory(dir="/dev/shm" if quick else None)
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def write(self, name, contents):
        """Makes a file from text or bytes, and returns its name."""
        data = contents.encode() if isinstance(contents, str) else contents
        (self.folder / name).write_bytes(data)
        return name

    def read(self, name):
        return (self.folder / name).read_bytes().decode()

    def names(self, folder="."):
        return sorted(os.listdir(self.folder / folder))

    def life(self, *arguments, stdin="", status=0, binary=False, env=None, **options):
        """Runs to the end and checks the status, unless that is None. `env` adds variables."""
        options.setdefault("stdout", subprocess.PIPE)
        done = subprocess.run(
            [LIFE, *map(str, arguments)], cwd=self.folder, stderr=subprocess.PIPE, timeout=TIMEOUT,
            input=stdin.encode() if isinstance(stdin, str) else stdin,
            env={**os.environ, **(env or {})}, check=False, **options)
        done.stderr = done.stderr.decode(errors="replace")
        if not binary and done.stdout is not None:
            done.stdout = done.stdout.decode()
        self.assertNotRegex(done.stderr, "Sanitizer|runtime error:")
        if status is not None:
            self.assertEqual(done.returncode, status, f"{arguments}: {done.stderr}")
        return done

    def cells(self, *arguments, **options):
        """The live cells that a run prints as Life 1.06."""
        return cells_of(self.life(*arguments, **options).stdout)

    def refused(self, status, words, *arguments, **options):
        """Checks that a run prints no data and a message with these words, and returns that."""
        done = self.life(*arguments, status=status, **options)
        self.assertFalse(done.stdout)
        self.assertTrue(done.stderr.startswith("life: "), done.stderr)
        for word in [words] if isinstance(words, str) else words:
            self.assertIn(word, done.stderr)
        return done.stderr

    def start(self, *arguments, **options):
        """Starts the command, which is killed at the end of the test if it still runs."""
        streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE,
                   "stderr": subprocess.PIPE}
        process = subprocess.Popen([LIFE, *map(str, arguments)], cwd=self.folder,
                                   **{**streams, **options})
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process

    def wait_until(self, condition):
        deadline = time.monotonic() + TIMEOUT
        while not condition():
            self.assertLess(time.monotonic(), deadline, "it never happened")
            time.sleep(0.005)
