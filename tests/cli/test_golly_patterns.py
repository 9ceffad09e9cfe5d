"""Published facts, and a quick part of Golly's pattern collection: `make collection` has it all."""
import csv
import io

from golly import PATTERNS, needs_golly
from golly_collection import judge
from support import TESTDATA, CommandTest, life106

ENGINES = ("cells", "tiles", "hashlife", "auto")


class PublishedFacts(CommandTest):
    def population(self, path, ticks, engine):
        done = self.life(path, "-ticks", ticks, "-engine", engine, "-format", "none", "-stats", "-")
        return int(list(csv.DictReader(io.StringIO(done.stdout)))[-1]["population"])

    def test_the_r_pentomino_settles_with_116_cells(self):
        for engine in ENGINES:
            self.assertEqual(self.population(TESTDATA / "r-pentomino.lif", 1103, engine), 116)

    def test_the_acorn_settles_with_633_cells(self):
        for engine in ENGINES[1:]:
            self.assertEqual(self.population(TESTDATA / "acorn.rle", 5206, engine), 633)

    def test_diehard_vanishes_at_tick_130(self):
        path = self.write("diehard.rle", "x = 8, y = 3\n6bo$2o$bo3b3o!\n")
        for engine in ENGINES:
            self.assertGreater(self.population(path, 129, engine), 0)
            self.assertEqual(self.population(path, 130, engine), 0)

    @needs_golly
    def test_lidka_has_1623_cells_at_tick_30000(self):
        path = PATTERNS / "Life/Methuselahs/lidka-predecessor.rle"
        for engine in ENGINES[1:]:
            self.assertEqual(self.population(path, 30000, engine), 1623)


class BirthsOnZero(CommandTest):
    """Golly is no oracle here: it gives no position, and is not literal in a bounded grid."""

    SEED = {(3, 3), (4, 3), (5, 4), (3, 5), (4, 6)}
    WORLD = {(x, y) for x in range(-9, 18) for y in range(-9, 18)}

    def literal(self, cells, births, survivals):
        def count(x, y):
            return sum(((x + dx + 9) % 27 - 9, (y + dy + 9) % 27 - 9) in cells
                       for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy)
        return {cell for cell in self.WORLD
                if str(count(*cell)) in (survivals if cell in cells else births)}

    def test_a_small_world_is_literal_and_an_endless_one_lists_the_difference(self):
        path = self.write("seed.lif", life106(self.SEED))
        cells = self.SEED
        for ticks in range(1, 6):
            cells = self.literal(cells, "0135", "023")
            run = (path, "-rule", "B0135/S023", "-ticks", ticks, "-engine")
            difference = self.WORLD - cells if ticks % 2 else cells
            for engine in ENGINES:
                self.assertEqual(self.cells(*run, engine), difference)
                self.assertEqual(self.cells(*run, engine, "-world", "-9:17;-9:17"), cells)


@needs_golly
class Collection(CommandTest):
    def check(self, patterns, verdict, *arguments):
        for pattern in patterns:
            paths = sorted(PATTERNS.glob(pattern))
            self.assertTrue(paths, pattern)
            for path in paths:
                with self.subTest(path=path):
                    self.assertEqual(judge(path, *arguments), verdict)

    def test_the_hashlife_folder_evolves_as_in_golly(self):
        self.check(["HashLife/*.mc"], "equal to bgolly", (0, 101))

    def test_files_of_each_family_and_format_evolve_as_in_golly(self):
        self.check(["Life/Bounded-Grids/[Kcpst]*", "Generations/[BD]*", "WireWorld/gate-XOR.mcl",
                    "Life/*/*.lif"], "equal to bgolly", (0, 101))

    def test_rule_tables_and_trees_evolve_as_in_golly(self):
        self.check(["Margolus/BBM.rle", "Loops/Perrier-Loop.rle", "Loops/Tempesti*",
                    "Other-Rules/HPP-demo.rle", "Self-Rep/Banks/Banks-II-*", "Turmites/Tri*"],
                   "equal to bgolly", (0, 101))

    def test_an_archive_is_refused_by_name(self):
        self.check(["WireWorld/Langtons-ant.zip"], "refused by kind")
