"""run.py NAME: runs tests/cli/test_NAME.py.

Under CI a skipped test is a failure, or else a missing package would pass for success. Two kinds
of skip are allowed: those under a sanitizer, since the plain build runs the same tests, and those
whose reason begins with "optional:", for what no package can provide.
"""
import os
import sys
import unittest


def forbidden_skips(result, environment):
    if environment.get("CI") != "true" or environment.get("LIFE_SANITIZER"):
        return []
    return [f"{test}: skipped under CI: {reason}" for test, reason in result.skipped
            if not reason.startswith("optional:")]


if __name__ == "__main__":
    tests = unittest.defaultTestLoader.discover(os.path.dirname(__file__), f"test_{sys.argv[1]}.py")
    outcome = unittest.TextTestRunner().run(tests)
    for skipped, why in outcome.skipped:
        print(f"skipped {skipped}: {why}", file=sys.stderr)
    faults = forbidden_skips(outcome, os.environ)
    print(*faults, sep="\n", end="\n" * bool(faults), file=sys.stderr)
    sys.exit(0 if outcome.wasSuccessful() and outcome.testsRun and not faults else 1)
