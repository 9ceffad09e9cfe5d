"""-identify and -objects."""
import json
from collections import Counter

from golly import PATTERNS, needs_golly
from support import TESTDATA, CommandTest

GUN = TESTDATA / "gun.rle"
BLOCK_LAYER = "6bo$4bob2o$4bobo$4bo$2bo$obo!"
REPLICATOR = "2b3o$bo2bo$o3bo$o2bo$3o!"


def rle(cells, rule="B3/S23"):
    return f"x = 0, y = 0, rule = {rule}\n{cells}\n"


class ReportTest(CommandTest):
    def report(self, *arguments, **options):
        return json.loads(self.life("-report", "-", *arguments, **options).stdout)

    def assert_says(self, line, /, **expected):
        self.assertEqual({key: line.get(key) for key in expected}, expected)


class FigureTest(ReportTest):
    def test_the_lifewiki_has_these_figures(self):
        pulsar = self.report("-identify", TESTDATA / "pulsar.rle")
        self.assertEqual((round(pulsar["heat"], 1), round(pulsar["volatility"], 2)), (42.7, 0.73))
        self.assert_says(pulsar, kind="oscillator", mod=3, min_population=48, max_population=72,
                         proved=True)
        self.assert_says(self.report("-identify", "xp15_4r4z4r4"), heat=22.4, volatility=1,
                         stator=0, min_population=12, max_population=40)
        self.assert_says(self.report("-identify", "xq4_153"), heat=4, mod=2, volatility=None,
                         min_rule="B3/S23", max_rule="B3678/S0235678",
                         min_isotropic_rule="B3aijn/S2ae3jnr")

    def phases(self, code, rule, period):
        return [self.cells(code, "-rule", rule, "-engine", "cells", "-ticks", tick, "-quiet")
                for tick in range(period + 1)]

    def test_figures_are_those_of_the_phases_and_hold_in_the_whole_range_of_rules(self):
        for code, rule in (("xp8_gk2gb3z11", "B3/S23"), ("xp4_37bkic", "B3/S23"),
                           ("xp12_387", "B2/S34H"), ("xp2_7", "B2n3/S23-q")):
            line = self.report("-identify", code, "-rule", rule)
            period = line["period"]
            phases = self.phases(code, rule, period)
            active = set.union(*phases)
            histories = [[cell in phase for phase in phases[1:]] for cell in active]
            periods = [min(lag for lag in range(1, period + 1) if h == h[lag:] + h[:lag])
                       for h in histories]
            changes = sum(len(a ^ b) for a, b in zip(phases, phases[1:]))
            self.assert_says(line, heat=round(changes / period, 4), stator=periods.count(1),
                             rotor=len(active) - periods.count(1),
                             strict_volatility=round(periods.count(period) / len(active), 4))
            for key in "min_rule", "max_rule", "min_isotropic_rule", "max_isotropic_rule":
                self.assertEqual(self.phases(code, line[key], period), phases, key)

    def test_a_report_names_a_bounded_world(self):
        line = self.report("-identify", "xq4_153", "-world", "0:9;0:9")
        self.assert_says(line, world="0:9;0:9 torus", kind="oscillator", period=40, heat=4)
        self.assertNotIn("world", self.report("xq4_153"))

    @needs_golly
    def test_a_collection_with_an_astronomical_period_is_named_part_by_part(self):
        line = self.report("-identify", PATTERNS / "Life/Oscillators/unique-high-period.rle")
        self.assert_says(line, kind="oscillator", heat=None)
        self.assertGreater(line["period"], 10**9)
        for code in line["census"]:
            self.assertRegex(code, "^x[sp]")
            self.assertTrue(code[1] == "s" or line["period"] % int(code[2:].split("_")[0]) == 0)


class GrowthTest(ReportTest):
    def test_the_gosper_gun_and_the_switch_engine_have_catagolues_names(self):
        self.assert_says(self.report("-identify", GUN), kind="gun", period=30, dx=0, dy=0,
                         emits={"xq4_153": 1}, growth=1, proved=True,
                         apgcode="yl30_1_5_74055a5f5e513fd2e62fb8d6117d3f03")
        self.assert_says(self.report("-identify", stdin=rle(BLOCK_LAYER)), kind="puffer",
                         period=288, dx=-24, dy=-24, emits={"xs4_33": 8}, proved=True,
                         apgcode="yl144_1_16_afb5f3db909e60548f086e22ee3353ac")

    def test_until_periodic_suggests_it_only_for_what_grows(self):
        self.assertIn("-identify", self.life("-until", "periodic", GUN).stderr)
        waiting = self.life("-until", "periodic", "-place", "bo$2bo$3o!", "-place",
                            "block at=900000,900000")
        self.assertRegex(waiting.stderr, r"unsettled.*: raise -ticks to look further\n")

    def test_a_gun_that_will_hit_something_is_not_proved(self):
        far = ("-identify", GUN, "-place", "block at=1000014,1000000")
        self.assert_says(self.report(*far, "-ticks", 20000), growth=1, proved=False)

    def test_a_methuselah_at_its_cap_is_not_taken_for_growth(self):
        line = self.report("-identify", TESTDATA / "acorn.rle", "-ticks", 3000)
        self.assert_says(line, kind="unsettled", tick=3000, proved=False, growth=None)

    def test_other_growth_has_its_order(self):
        line = self.report("-identify", stdin=rle(REPLICATOR, "B36/S23"))
        self.assert_says(line, kind="growing", apgcode="zz_REPLICATOR", proved=False, period=None)
        self.assertAlmostEqual(line["growth"], 0.585, delta=0.15)  # log2(3) - 1
        self.assert_says(self.report("-identify", stdin=rle("o!", "B1/S012345678")),
                         kind="growing", growth=2, apgcode="zz_QUADRATIC")

    @needs_golly
    def test_gollys_patterns_agree_with_their_comments(self):
        self.assert_says(self.report("-identify", PATTERNS / "Life/Rakes/spider-rake.rle"),
                         kind="rake", period=360, dy=-72, emits={"xq4_153": 1}, proved=True)
        self.assert_says(self.report("-identify", PATTERNS / "Life/Guns/gun-p165mwss.rle"),
                         kind="gun", period=165, emits={"xq4_27dee6": 1}, proved=True)


class ObjectTest(ReportTest):
    def placed(self, objects, *flags):
        parts = [f"{x.get('rle', x['apgcode'])} ticks={x['ticks']} turn={x['turn']} "
                 f"at={x['x']},{x['y']}" for x in objects]
        words = [word for part in parts for word in ("-place", part)]
        return self.life(*words, *flags, "-ticks", 0, "-format", "csv").stdout

    def test_the_objects_put_back_are_the_pattern(self):
        for flags, seeds, until in (
                ((), range(1, 6), ()),
                ((), (6, 7), ("-ticks", 150)),
                (("-world", "0:23;0:19"), range(1, 6), ()),
                (("-rule", "B3/S23:K24*,20"), range(1, 4), ()),
                (("-rule", "B2/S34H"), (1, 2), ()),
                (("-rule", "345/2/4"), (1,), ("-ticks", 40)),
                (("-rule", "R2,C0,M1,S6..9,B7..8,NM"), (1, 2), ())):
            for seed in seeds:
                with self.subTest(flags=flags, seed=seed):
                    soup = ("-random", "16x16", "-seed", seed, *flags)
                    line = self.report("-objects", *soup, *until)
                    self.assertEqual(Counter(x["apgcode"] for x in line["objects"]),
                                     self.report("-census", *soup, *until)["census"])
                    if line["objects"]:
                        self.assertEqual(
                            self.placed(line["objects"], *flags),
                            self.life(*soup, "-ticks", line["tick"], "-format", "csv").stdout)

    def test_a_window_keeps_what_lies_wholly_inside(self):
        row = [word for x in (0, 10, 20) for word in ("-place", f"block at={x},0")]
        line = self.report("-objects", *row, "-window", "1:21;-5:5")
        self.assertEqual([(x["x"], x["y"]) for x in line["objects"]], [(10, 0), (20, 0)])
        self.assertEqual(line["census"], {"xs4_33": 2})

    def test_the_words_are_what_place_takes(self):
        said = self.life("-objects", "-place", "glider turn=rot90 at=7,-3").stderr
        part = said.splitlines()[-1].removeprefix("life: ")
        self.assertEqual(self.cells("-place", part, "-ticks", 0),
                         self.cells("-place", "glider turn=rot90 at=7,-3", "-ticks", 0))
