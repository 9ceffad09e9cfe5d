"""-until, -report and -census, on one input and on many."""
import json
import os
import signal
import subprocess

from golly import PATTERNS, needs_golly
from support import GLIDER, LIFE, TESTDATA, TIMEOUT, CommandTest, cells_of, life106

RABBITS = "x = 7, y = 3\no3b3o$3o2bo$bo!\n"
DIEHARD = "x = 8, y = 3\n6bo$2o$bo3b3o!\n"
PENTADECATHLON = "x = 10, y = 3\n2bo4bo$2ob4ob2o$2bo4bo!\n"
LWSS = "x = 5, y = 4\no2bo$4bo$o3bo$b4o!\n"
R_PENTOMINO = TESTDATA / "r-pentomino.lif"
UNTIL = ("-until", "periodic")


def row(length):
    return f"x = {length}, y = 1\n{length}o!\n"


class AnalyseTest(CommandTest):
    def lines(self, *arguments, **options):
        printed = self.life("-report", "-", *arguments, **options).stdout
        return [json.loads(line) for line in printed.splitlines()]

    def assert_says(self, line, /, **expected):
        self.assertEqual({key: line.get(key) for key in expected}, expected)

    def test_methuselahs_have_their_published_lifespans(self):
        lines = self.lines(*UNTIL, R_PENTOMINO, TESTDATA / "acorn.rle",
                           self.write("rabbits.rle", RABBITS), self.write("diehard.rle", DIEHARD))
        self.assertEqual([(x["kind"], x["lifespan"], x["tick"], x["population"]) for x in lines],
                         [("settled", 1103, 1103, 116), ("settled", 5206, 5206, 633),
                          ("settled", 17331, 17331, 1744), ("extinct", 130, 130, 0)])
        self.assertIsNone(lines[3]["bounds"])

    def test_periodic_objects_have_their_published_periods(self):
        stream = (TESTDATA / "pulsar.rle").read_text() + PENTADECATHLON + LWSS
        pulsar, pentadecathlon, lwss = self.lines(*UNTIL, stdin=stream)
        self.assert_says(pulsar, input="-", index=1, kind="oscillator", period=3)
        self.assert_says(pentadecathlon, index=2, period=15, apgcode="xp15_4r4z4r4")
        self.assert_says(lwss, index=3, kind="spaceship", period=4, dx=2, dy=0)
        self.assertEqual(self.lines(*UNTIL, self.write("g.lif", life106(GLIDER))), [{
            "input": "g.lif", "rule": "B3/S23", "tick": 0, "population": 5,
            "bounds": {"min_x": 0, "max_x": 2, "min_y": 0, "max_y": 2}, "kind": "spaceship",
            "period": 4, "dx": 1, "dy": 1, "lifespan": 0, "apgcode": "xq4_153"}])

    def test_the_r_pentomino_has_its_published_census_on_every_engine(self):
        for engine in "auto", "cells", "tiles", "hashlife":
            line, = self.lines("-census", "-engine", engine, R_PENTOMINO)
            self.assert_says(line, lifespan=1103, apgcode=None, census={
                "xs4_33": 8, "xq4_153": 6, "xs6_696": 4, "xp2_7": 4, "xs5_253": 1, "xs7_2596": 1,
                "xs6_356": 1})

    def test_guns_and_explosions_are_unsettled_and_no_error(self):
        gun, = self.lines(*UNTIL, "-memory", "16M", TESTDATA / "gun.rle")
        self.assert_says(gun, kind="unsettled", tick=10**6, cap="ticks", lifespan=None)
        fire, = self.lines(*UNTIL, "-rule", "B1/S012345678", stdin=row(1))
        self.assert_says(fire, kind="unsettled", cap="population")
        self.assertGreater(fire["population"], 10**6)

    def test_a_census_with_ticks_is_of_that_tick(self):
        line, = self.lines("-census", "-ticks", 300, TESTDATA / "gun.rle")
        self.assert_says(line, tick=300, kind=None, census={"xq4_153": 10, "PATHOLOGICAL": 1})

    def test_a_wireworld_clock_has_the_period_of_its_loop(self):
        line, = self.lines(*UNTIL, stdin="x = 5, y = 3, rule = WireWorld\n.BAC$C3.C$.3C!\n")
        self.assert_says(line, kind="oscillator", period=8, lifespan=0, apgcode=None)

    def test_long_periods_are_found_up_to_the_cap_and_no_further(self):
        # A glider goes round a torus in four times the least common multiple of its sides.
        for width, height in (32, 33), (25, 41), (64, 65), (101, 103):
            period = 4 * width * height
            flags = (*UNTIL, "-rule", f"B3/S23:T{width},{height}", TESTDATA / "glider.lif")
            self.assert_says(self.lines(*flags, "-ticks", period)[0], period=period, lifespan=0)
            self.assert_says(self.lines(*flags, "-ticks", period - 1)[0], kind="unsettled")

    def test_a_report_or_statistics_never_replace_an_input(self):
        names = [self.write(name, row(3)) for name in ("a.rle", "b.rle", "plain")]
        for flag in "-report", "-stats":
            self.refused(2, [flag, "a.rle"], flag, "a.rle", "b.rle")
            self.refused(2, [flag, "plain"], flag, "./plain", "plain")
            self.refused(2, "same place", "a.rle", flag, "./new", "-output", "new")
            for again in "old.txt", "old.csv", "old.json":
                self.life("a.rle", flag, self.write(again, "old"))
        self.assertEqual([self.read(name) for name in names], [row(3)] * 3)

    @needs_golly
    def test_gollys_patterns_have_their_published_fates(self):
        names = ["Methuselahs/blom", "Methuselahs/iwona", "Methuselahs/justyna",
                 "Methuselahs/lidka-predecessor", "Spaceships/adjustable-Corder-lineship"]
        *methuselahs, ship = self.lines(*UNTIL, *[PATTERNS / f"Life/{x}.rle" for x in names])
        self.assertEqual([x["lifespan"] for x in methuselahs], [23314, 28786, 26458, 29055])
        self.assertEqual(ship["period"], 12 * abs(ship["dx"]))

    @needs_golly
    def test_a_wavering_population_is_not_taken_for_growth(self):
        ships = PATTERNS / "Life/Spaceships/smallest-low-period.rle"
        self.assert_says(self.lines(*UNTIL, "-ticks", 3000, ships)[0], kind="settled", lifespan=0)

    def test_the_pattern_is_written_as_a_plain_run_would_write_it(self):
        for name, cap, tick in ("acorn.rle", 9000, 5206), ("gun.rle", 100, 100):
            for flags in ("-format", "rle"), ("-format", "gif", "-every", 2000, "-scale", "1/8"):
                plain = self.life(TESTDATA / name, "-ticks", tick, *flags, binary=True)
                until = self.life(TESTDATA / name, *UNTIL, "-ticks", cap, *flags, binary=True)
                self.assertEqual(until.stdout, plain.stdout)

    def test_outputs_may_share_a_log_through_both_streams(self):
        with open(self.folder / "log", "ab") as log:
            subprocess.run([LIFE, R_PENTOMINO, "-report", "/dev/stdout", "-stats", "/dev/stderr",
                            "-format", "none"], stdout=log, stderr=log, timeout=TIMEOUT, check=True)
        self.assertRegex(self.read("log"), r'(?s)^tick,population.*"input"')

    def test_a_note_names_its_input_once(self):
        name = self.write("cut.rle", "x = 3, y = 1\n3o")
        self.assertEqual(self.life("-report", "-", name).stderr.count(name), 1)

    def test_a_census_is_refused_where_objects_have_no_names(self):
        for rule, words in ("WireWorld", "states"), ("B03/S23", "on 0"), ("W110", "isotropic"):
            self.refused(2, ["-census", words], "-census", "-rule", rule, "-quiet", R_PENTOMINO)

    def test_the_outputs_end_at_the_lifespan(self):
        done = self.life("-census", R_PENTOMINO, "-stats", "s.csv")
        self.assertEqual(cells_of(done.stdout), self.cells("-ticks", 1103, R_PENTOMINO))
        self.assertTrue(self.read("s.csv").splitlines()[-1].startswith("1103,116,"))
        self.assertRegex(done.stderr, r"settled.* tick 1103, population 116\n.* 8 xs4_33 \(block\)")
        self.life(*UNTIL, "-outdir", "frames", "-report", "r.json", stdin=row(4))
        self.assertEqual(len(self.names("frames")), 3)
        self.assert_says(json.loads(self.read("r.json")), tick=2, apgcode="xs6_696")

    def test_a_lone_pattern_goes_to_stdout_when_the_report_does_not(self):
        flags = (*UNTIL, "-report", "r.json")
        self.assertEqual(len(self.cells(*flags, R_PENTOMINO)), 116)
        self.assertEqual(len(self.cells(*flags, stdin=row(4))), 6)
        self.assertEqual(self.life(*flags, stdin=row(4) + row(3)).stdout, "")

    def test_many_inputs_are_reported_in_order_whatever_the_threads(self):
        names = [self.write(f"{n}.rle", row(n)) for n in range(40, 0, -1)]
        alone = self.lines("-census", "-threads", 1, *names)
        self.assertEqual([line["input"] for line in alone], names)
        self.assertEqual(self.lines("-census", "-threads", 5, *names), alone)
        listed = self.write("list", "\r\n".join(names[1:]) + "\n\n")
        self.assertEqual(self.lines("-census", "-files-from", listed, names[0]), alone)
        shards = [self.lines("-census", "-shard", f"{i}/3", *names) for i in (1, 2, 3)]
        self.assertEqual(sum(shards, []), alone)

    def test_shards_of_a_stream_take_turns(self):
        lines = self.lines("-shard", "2/3", stdin="".join(map(row, range(1, 9))))
        self.assertEqual([line["index"] for line in lines], [2, 5, 8])

    def test_a_bad_input_gets_a_line_and_the_others_go_on(self):
        bad = self.write("bad.lif", "#Life 1.06\n1 2\n3\n")
        done = self.life("-report", "r.json", bad, "absent.rle", R_PENTOMINO, status=1)
        lines = [json.loads(line) for line in self.read("r.json").splitlines()]
        self.assertEqual(["error" in line for line in lines], [True, True, False])
        self.assert_says(lines[0], input=bad, line=3)
        self.assertIn("life: bad.lif:3: ", done.stderr)
        lines = self.lines(stdin=row(3) + "x = 1, y = 1\n0o!\n" + row(4), status=1)
        self.assertEqual([line.get("population") for line in lines], [3, None, 6])

    def test_any_file_name_gives_valid_json(self):
        names = ['q"\\.rle', "new\nline\x1b[2J\x7f", "caf\u00e9\u2028\U0001f600",
                 os.fsdecode(b"bad\xff\xc0\xaf\xed\xa0\x80\xe2\x82")]
        printed = self.life("-report", "-", *[self.write(name, row(3)) for name in names]).stdout
        self.assertNotRegex(printed, "[\x1b\x7f]")
        self.assertEqual([json.loads(line)["input"] for line in printed.splitlines()],
                         names[:3] + ["bad" + "\ufffd" * 8])

    def test_a_stream_is_answered_as_it_comes_and_can_be_interrupted(self):
        source, sink = os.pipe()
        self.addCleanup(os.close, sink)
        process = self.start(*UNTIL, "-threads", 3, "-report", "-", stdin=source)
        os.close(source)
        os.write(sink, row(3).encode() * 400)
        self.assertEqual(json.loads(process.stdout.readline())["apgcode"], "xp2_7")
        process.send_signal(signal.SIGINT)
        while process.stdout.readline():
            pass
        self.assertEqual(process.wait(), 128 + signal.SIGINT)
