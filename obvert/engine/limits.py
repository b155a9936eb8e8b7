"""Every limit on what rules may ask for. Each is far above real use, and docs/language.md states them all."""

LARGEST_FILE = 5_000_000  # characters
MOST_FILES = 500
DEEPEST_IMPORT = 50

MOST_PARTS = 5_000  # words and conditions in one rule or pattern
DEEPEST_CALL = 50
LONGEST_SEQUENCE = 100  # words and calls in one condition, and levels of nesting
DEEPEST_SEARCH = 300  # the same, added up through the patterns that call each other

MOST_RULE_RUNS = 20_000
LONGEST_THEN = 8

MOST_STEPS = 1_000_000  # for one rule on one sentence
MOST_MATCHES = 10_000
MOST_VERSIONS = 100
ORDINARY_WORDS = 60  # a longer sentence is to blame if a rule runs out of steps, and a shorter one is not

MOST_REGEXES = 2_000
LONGEST_REGEX = 2_000
MOST_REPEATS = 10_000
REGEX_SECONDS = 0.5
REGEX_SECONDS_A_WORD = 0.001
ORDINARY_LETTERS = 100


class TooLargeError(Exception):
    """A rule is past a limit on its size."""


class TooManyStepsError(Exception):
    """A rule is past a limit on its work, in one sentence."""


class LongWordError(Exception):
    """A regex ran out of time on a word far longer than words are."""
