"""Output for pandas and spreadsheets: more columns of statistics, and frames as one table."""
import collections
import csv
import io

from support import TESTDATA, CommandTest

SEED = TESTDATA / "glider.lif"
ALL = ["-columns", "births,deaths,states"]
SOUP = ["-random", "70x70", "-seed", 3]


def rows_of(text):
    return [{key: int(value or 0) for key, value in row.items()}
            for row in csv.DictReader(io.StringIO(text))]


class TablesTest(CommandTest):
    in_memory = True

    def frames(self, *flags):
        """From (x, y) to state, for each tick, by the plain engine and the ordinary CSV."""
        text = self.life(*flags, "-engine", "cells", "-outdir", "-", "-format", "csv").stdout
        return [{(row["x"], row["y"]): row.get("state", 1) for row in rows_of("x,y" + frame)}
                for frame in text.split("x,y")[1:]]


class TicksCsv(TablesTest):
    def test_streamed_frames_are_one_table(self):
        for flags in [*SOUP, "-ticks", 5], [TESTDATA / "circuit.ww", "-ticks", 5]:
            wanted = [{"tick": tick, "x": x, "y": y, "state": state}
                      for tick, frame in enumerate(self.frames(*flags))
                      for (x, y), state in frame.items()]
            for threads in 1, 3:
                text = self.life(*flags, "-outdir", "-", "-format", "ticks-csv", "-threads",
                                 threads).stdout
                self.assertEqual(rows_of(text), wanted)

    def test_a_resumed_stream_goes_on_without_a_second_header(self):
        flags = [SEED, "-outdir", "-", "-format", "ticks-csv"]
        parts = [self.life(*flags, "-checkpoint", "saved", "-ticks", n).stdout for n in (2, 5)]
        self.assertEqual("".join(parts), self.life(*flags, "-ticks", 5).stdout)

    def test_each_file_has_the_header_and_reads_back(self):
        self.life(SEED, "-ticks", 4, "-format", "ticks-csv", "-outdir", "F", "-output", "a.csv")
        self.assertEqual(self.read("a.csv"), "tick,x,y,state\n4,1,3,1\n4,2,1,1\n4,2,3,1\n"
                                             "4,3,2,1\n4,3,3,1\n")
        self.assertEqual(self.read("F/4.csv"), self.read("a.csv"))
        self.assertEqual(self.cells("a.csv", "-ticks", 0), self.cells(SEED, "-ticks", 4))


class Columns(TablesTest):
    def test_a_glider_has_two_births_and_two_deaths_in_each_tick(self):
        self.assertEqual(
            self.life(SEED, "-ticks", 8, "-stats", "-", "-columns", "deaths,states,births").stdout,
            "tick,population,min_x,max_x,min_y,max_y,deaths,state_1,births\n"
            "0,5,0,2,0,2,0,5,0\n8,5,2,4,2,4,2,5,2\n")

    def test_they_agree_with_the_frames_on_every_engine(self):
        for rule, states in ("B3/S23", 2), ("345/2/5:T80,80", 5):
            flags = [*SOUP, "-rule", rule, "-ticks", 11]
            frames = self.frames(*flags)
            for engine, every in ("tiles", 1), ("hashlife", 4), ("dense", 2), ("auto", "double"):
                rows = rows_of(self.life(*flags, "-engine", engine, "-every", every, "-stats", "-",
                                         *ALL).stdout)
                self.assertEqual(rows[-1]["tick"], 11)
                for row in rows:
                    now, before = frames[row["tick"]], frames[max(row["tick"] - 1, 0)]
                    counts = collections.Counter(now.values())
                    self.assertEqual(list(row.values())[6:], [
                        len(now.keys() - before.keys()), len(before.keys() - now.keys()),
                        *[counts[state] for state in range(1, states)]], (rule, engine, row))

    def test_a_pattern_too_large_to_list_has_them_too(self):
        # Thirty ticks on, the gun is as it was and has one more glider.
        first, second = (rows_of(self.life(TESTDATA / "gun.rle", "-ticks", ticks, "-stats", "-",
                                           *ALL).stdout)[1] for ticks in (300, 30 * 10**12))
        self.assertEqual(second["births"], first["births"] + 2 * (10**12 - 10))

    def test_a_resumed_run_has_the_same_rows(self):
        flags = [*SOUP, "-every", 4, "-format", "none"]
        saved = [*flags, "-stats", "a.csv", "-checkpoint", "saved"]
        for ticks in 3, 3, 4, 7, 9:
            self.life(*saved, *ALL, "-ticks", ticks)
            self.assertEqual(self.read("a.csv"),
                             self.life(*flags, *ALL, "-ticks", ticks, "-stats", "-").stdout)
        self.refused(1, "-columns", *saved, "-ticks", 20)

    def test_an_unknown_one_is_refused(self):
        self.refused(2, ["-columns: ", "'birth'"], SEED, "-stats", "a.csv", "-columns", "birth")
        self.assertEqual(self.names(), [])
