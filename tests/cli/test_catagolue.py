"""Catagolue's soups and hauls, against what apgsearch gave."""
import json
from collections import Counter

from support import TESTDATA, CommandTest

REFERENCE = TESTDATA / "catagolue"


def at_origin(cells):
    left, top = min(x for x, _ in cells), min(y for _, y in cells)
    return {(x - left, y - top) for x, y in cells}


def parse_haul(text):
    """Its header, and the counts and the samples by apgcode."""
    header, table, samples = (part.splitlines() for part in text.split("\n\n"))
    assert (table[0], samples[0]) == ("@CENSUS TABLE", "@SAMPLE_SOUPIDS")
    return (dict(line.split(" ", 1) for line in header),
            {line.split()[0]: int(line.split()[1]) for line in table[1:]},
            {line.split()[0]: list(map(int, line.split()[1:])) for line in samples[1:]})


class CatagolueTest(CommandTest):
    def haul(self, *arguments, **options):
        return parse_haul(self.life(*arguments, "-haul", "-", **options).stdout)

    def test_every_symmetry_makes_apgsearchs_soup(self):
        for line in (REFERENCE / "soups.tsv").read_text().splitlines():
            root, number, symmetry, rle = line.split()
            mirrored = self.cells("-ticks", 0, stdin=f"x = 0, y = 0\n{rle}!\n")
            made = self.cells("-soup", root + number, "-symmetry", symmetry, "-ticks", 0)
            self.assertEqual(at_origin(made), at_origin({(-x, y) for x, y in mirrored}), symmetry)

    def test_a_root_and_a_number_are_an_identifier(self):
        line = self.life("-root", "k_shared", "-soup", 0, "-report", "-").stdout
        self.assertEqual(line, self.life("-soup", "k_shared0", "-report", "-").stdout)
        self.assertEqual(json.loads(line)["input"], "k_shared0")

    def test_a_whole_haul_is_apgsearchs_but_for_the_version(self):
        made = self.life("-soups", 10000, "-root", "k_sharedLeap", "-rule", "B2n3/S23-q",
                         "-haul", "-")
        self.assertEqual(made.stdout.splitlines()[1:],
                         (REFERENCE / "haul-k_sharedLeap.txt").read_text().splitlines()[1:])
        self.assertIn("found xp14_tvuz573 in soup k_sharedLeap8736", made.stderr)
        self.assertNotIn("xp6_ehhhe", made.stderr)

    def test_the_first_soups_of_life_leave_what_apgsearch_found_in_them(self):
        for root, symmetry in ("k_sharedC1", "C1"), ("k_sharedD2", "D2_+1"):
            expected = parse_haul((REFERENCE / f"haul-{root}.txt").read_text())[2]
            early = {code: [k for k in soups if k < 2000] for code, soups in expected.items()}
            self.assertEqual(self.haul("-soups", 2000, "-root", root, "-symmetry", symmetry)[2],
                             {code: soups for code, soups in early.items() if soups})

    def test_soups_that_apgsearch_ends_too_early_are_counted_as_a_long_run_leaves_them(self):
        for soup, symmetry in ("k_sharedC136156", "C1"), ("k_sharedD2586", "D2_+1"):
            seed = ("-soup", soup, "-symmetry", symmetry)
            late = json.loads(self.life(*seed, "-ticks", 20000, "-census", "-report", "-").stdout)
            self.assertEqual(self.haul(stdin=self.life(*seed, "-ticks", 0).stdout)[1],
                             late["census"])

    def test_shards_and_checkpoints_of_a_root_give_the_same_bytes(self):
        search = ("-root", 'k_"é\\', "-symmetry", "iD2_+1_gO1s1")
        whole = self.life("-soups", 21, *search, "-haul", "whole.txt").stdout
        self.assertEqual(json.loads(whole)["root"], search[1])
        for i in "12":
            self.life("-soups", 21, *search, "-shard", f"{i}/2", "-report", i)
        self.assertEqual(self.life("-merge", "2", "1", "-haul", "merged.txt").stdout, whole)
        self.assertEqual(self.read("merged.txt"), self.read("whole.txt"))
        self.life("-soups", 9, *search, "-checkpoint", "saved")
        self.assertEqual(self.life("-soups", 21, *search, "-checkpoint", "saved").stdout, whole)
        self.refused(1, ["saved", "root"], "-soups", 21, "-root", "k_b", "-checkpoint", "saved")

    def test_a_haul_of_a_seed_does_not_pass_for_catagolues(self):
        self.assertEqual(self.haul("-soups", 1, "-seed", 1)[0]["@SYMMETRY"], "C1_seeded")

    def test_other_families_are_searched_under_catagolues_names_for_them(self):
        for rule, name in [("23/3/3", "g3b3s23"), ("B2/S34H", "b2s34h"),
                           ("R2,C0,M0,S5..8,B7..8,NM", "r2b7t8s6t9")]:
            soups = ("-root", "k_a", "-rule", rule, "-ticks", 500)
            header, counts, _ = self.haul("-soups", 4, *soups)
            lines = [json.loads(self.life("-soup", k, *soups, "-until", "periodic", "-census",
                                          "-report", "-").stdout) for k in range(4)]
            self.assertEqual(header["@RULE"], name)
            self.assertTrue(counts, rule)
            self.assertEqual(counts, sum((Counter(line["census"]) for line in lines
                                          if line["kind"] != "unsettled"), Counter()))

    def test_what_does_not_fit_a_root_is_refused(self):
        self.refused(2, "-soups", "-root", "k_a")
        self.refused(2, "-seed", "-soups", 1, "-root", "k_a", "-seed", 1)
        self.refused(2, "-random", "-soups", 1, "-root", "k_a", "-random", "8x8")
        self.refused(2, "-seed", "-soup", "k_a1", "-seed", 1)
        for text in "k_abc", " k_abc1", "hashsoup/C1/k_abc1":
            self.refused(2, "identifier", "-soup", text)
        self.refused(2, "printable", "-soups", 1, "-root", "k_a\n@RULE")
        self.refused(2, "-root", "-soups", 1, "-seed", 1, "-symmetry", "8x32")
        self.refused(2, "-root", "-soups", 1, "-seed", 1, "-symmetry", "iC1")
        self.refused(2, "-world", "-soup", "k_a1", "-world", "0:9;0:9")
