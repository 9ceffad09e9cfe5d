"""Rules and bounded grids against bgolly, on seeded random cases. $ROUNDS multiplies those."""
import base64
import os
import random

from golly import Forest, bgolly, needs_golly, rle_shape
from support import CommandTest

ROUNDS = int(os.environ.get("ROUNDS", "1"))
ENGINES = ("cells", "tiles", "hashlife", "auto")
LETTERS = ("", "ce", "aceikn", "aceijknqry", "aceijknqrtwyz", "aceijknqry", "aceikn", "ce", "")


def some(rng, items):
    """About half of them, in any order."""
    return [item for item in rng.sample(items, len(items)) if rng.random() < 0.5]


def lists(rng, neighbours=8, lettered=False):
    """Births, never on 0 neighbours, and survivals."""
    def term(count):
        letters = "".join(some(rng, LETTERS[count])) if lettered else ""
        return f"{count}{rng.choice(['', '-']) if letters else ''}{letters}"
    return ["".join(map(term, sorted(some(rng, range(first, neighbours + 1))))) for first in (1, 0)]


def map_rule(rng, size):
    bits = bytes([rng.randrange(128)]) + rng.randbytes(size - 1)
    return "MAP" + base64.b64encode(bits).decode()


def two_states(rule):
    return rule, 2, "HashLife"


def generations(rng, rule, suffix=""):
    states = rng.choice([3, 4, 5, 8, 9, rng.randint(3, 256), 256])
    return f"{rule}/{states}{suffix}", states, "Generations"


# Each makes a rule, its number of states, and the algorithm that bgolly needs for it.
FAMILIES = {
    "life-like": lambda rng: two_states("B{}/S{}".format(*lists(rng))),
    "von Neumann": lambda rng: two_states("b{}s{}v".format(*lists(rng, 4))),
    "hexagonal": lambda rng: two_states("{1}/{0}H".format(*lists(rng, 6))),
    "isotropic": lambda rng: two_states("B{}/S{}".format(*lists(rng, lettered=True))),
    "MAP": lambda rng: two_states(map_rule(rng, 64)),
    # bgolly's other algorithms swap the top and bottom rows of a hexagonal MAP.
    "hexagonal MAP": lambda rng: generations(rng, map_rule(rng, 16)),
    "von Neumann MAP": lambda rng: two_states(map_rule(rng, 4)),
    "elementary": lambda rng: two_states(f"W{rng.randrange(0, 256, 2)}"),
    "Generations": lambda rng: generations(rng, "{1}/{0}".format(*lists(rng))),
    "two-state Generations": lambda rng: ("{1}/{0}/2".format(*lists(rng)), 2, "Generations"),
    "hexagonal Generations": lambda rng: generations(rng, "{1}/{0}".format(*lists(rng, 6)), "H"),
    "isotropic Generations": lambda rng: generations(rng, "{1}/{0}".format(*lists(rng, 8, True))),
    "MAP Generations": lambda rng: generations(rng, map_rule(rng, 64)),
    "Wireworld": lambda rng: ("WireWorld", 4, "RuleLoader"),
}
GRIDS = ("T{w},{h}", "P{w},{h}", "T{w},0", "T0,{h}", "P{w},0", "P0,{h}", "T{w}{s:+},{h}",
         "T{w},{h}{s:+}", "K{w}*,{h}", "K{w},{h}*", "K{w}*{s:+},{h}", "K{w},{h}*{s:+}",
         "C{w},{h}", "S{w}")


def letter(state):
    high, low = divmod(state - 1, 24)
    return ["", *"pqrstuvwxy"][high] + chr(ord("A") + low) if state else "."


def soup(rng, rule, states, width, height, heading=""):
    def cell():
        state = rng.choice([0, 0, 1, 1, states - 1, rng.randrange(states)])
        return "bo"[state] if states == 2 else letter(state)
    rows = "$\n".join("".join(cell() for _ in range(width)) for _ in range(height))
    return f"{heading}x = {width}, y = {height}, rule = {rule}\n{rows}!\n"


def random_side(rng):
    return rng.choice([1, 2, 3, 32, 64, rng.randint(4, 20), rng.randint(4, 70), rng.randint(4, 70)])


def cases(names, rounds=1):
    """Yields each name with a seed, and a generator that depends on those two alone."""
    for seed in range(rounds * ROUNDS):
        for name in names:
            yield name, seed, random.Random(f"{name} {seed}")


@needs_golly
class AgainstGolly(CommandTest):
    def check(self, text, algorithm, all_ticks, engines=ENGINES):
        """Compares rule, generation, cells and position."""
        path = self.folder / self.write("in.rle", text)
        forest = Forest()
        for ticks in all_ticks:
            expected = forest.read(bgolly(path, ticks, algorithm))
            outputs = {}
            for engine in engines:
                if engine != "cells" or ticks < 100:
                    done = self.life(path, "-ticks", ticks, "-engine", engine, "-format", "mc")
                    outputs.setdefault(done.stdout, engine)
            for output, engine in outputs.items():
                self.assertEqual(forest.read(output), expected, f"{engine}, {ticks} ticks:\n{text}")

    def test_random_rules_of_each_family_evolve_as_in_golly(self):
        for family, seed, rng in cases(FAMILIES):
            with self.subTest(family=family, seed=seed):
                rule, states, algorithm = FAMILIES[family](rng)
                position = f"#CXRLE Pos={rng.randint(-99, 99)},{rng.randint(-99, 99)}\n"
                self.check(soup(rng, rule, states, 12, 9, position), algorithm, (1, 2, 101))

    def test_random_bounded_grids_join_as_in_golly(self):
        for grid, seed, rng in cases(GRIDS, rounds=2):
            with self.subTest(grid=grid, seed=seed):
                width, height = random_side(rng), random_side(rng)
                height = width if grid.startswith("S") else height
                rule, states, algorithm = rng.choice(list(FAMILIES.values()))(rng)
                rule += ":" + grid.format(w=width, h=height, s=rng.randint(-80, 80))
                plain = grid[0] in "TP" and "{s" not in grid
                self.check(soup(rng, rule, states, width, height), algorithm, (1, 9),
                           ENGINES if plain else ("cells", "tiles", "auto"))

    def test_each_isotropic_letter_means_what_it_does_in_golly(self):
        # A live cell in each of the 256 neighbourhoods; then rules that spell out, bit by bit,
        # the place of every letter in its list.
        blocks = [f"{n >> 4:04b}1{n & 15:04b}".translate({48: "b", 49: "o"}) for n in range(256)]
        rows = "$\n".join("b\n".join(block[row:row + 3] for block in blocks) for row in (0, 3, 6))
        for bit in range(4):
            chosen = ("".join(letter for place, letter in enumerate(letters, 1) if place >> bit & 1)
                      for letters in LETTERS)
            rule = "B/S" + "".join(f"{n}{letters}" for n, letters in enumerate(chosen) if letters)
            self.check(f"x = 0, y = 0, rule = {rule}\n{rows}!\n", "HashLife", [1], ["cells"])

    def test_births_on_zero_list_the_cells_that_golly_lists(self):
        rules = {
            "flashing": lambda rng: "B0{}/S{}".format(*lists(rng, 7)),
            "steady": lambda rng: "B0{}/S{}8".format(*lists(rng, 7)),
            "isotropic": lambda rng: "B0{}/S{}".format(*lists(rng, 8, True)),
            "hexagonal": lambda rng: "B0{}/S{}H".format(*lists(rng, 6)),
            "von Neumann": lambda rng: "B0{}/S{}V".format(*lists(rng, 4)),
            "MAP": lambda rng: "MAPw" + map_rule(rng, 64)[4:],
        }
        for kind, _, rng in cases(rules):
            start = rng.randrange(4)
            text = soup(rng, rules[kind](rng), 2, 12, 9, f"#CXRLE Pos=0,0 Gen={start}\n")
            path = self.folder / self.write("in.rle", text)
            for ticks in (1, 2, 21):
                expected = rle_shape(bgolly(path, start + ticks, "QuickLife", ".rle"))
                for engine in ENGINES:
                    done = self.life(path, "-ticks", ticks, "-engine", engine, "-format", "rle")
                    self.assertEqual(rle_shape(done.stdout), expected, f"{engine} {ticks}:\n{text}")
                    self.assertIn("background", done.stderr)

    def test_golly_reads_our_files_to_the_same_cells_rule_and_generation(self):
        for family, seed, rng in cases(FAMILIES):
            rule, states, algorithm = FAMILIES[family](rng)
            rule += rng.choice(["", ":T41,30", ":P40,31", ":K40*+1,30", ":S41", ":T0,30"])
            position = f"#CXRLE Pos={rng.randint(-15, 5)},{rng.randint(-15, 5)} Gen=7\n"
            path = self.folder / self.write("in.rle", soup(rng, rule, states, 9, 7, position))
            forest = Forest()
            expected = forest.read(bgolly(path, 12, algorithm))
            for name in ("out.rle", "out.mc", "out.rle.gz", "out.mc.gz"):
                with self.subTest(rule=rule, seed=seed, name=name):
                    self.life(path, "-ticks", 3, "-output", name)
                    # bgolly runs a MAP rule upside down if it comes from a macrocell file.
                    again = rule if rule.startswith("MAP") and ".mc" in name else None
                    carried_on = bgolly(self.folder / name, 12, algorithm, rule=again)
                    self.assertEqual(forest.read(carried_on), expected)

    def test_listed_cells_are_where_golly_has_them(self):
        text = soup(random.Random(1), "B36/S23", 2, 20, 20, "#CXRLE Pos=-1000003,77\n")
        path = self.folder / self.write("in.rle", text)
        forest = Forest()
        expected = forest.cells(forest.read(bgolly(path, 30, "HashLife")).tree)
        self.assertTrue(expected)
        self.assertEqual(self.cells(path, "-ticks", 30), set(expected))
