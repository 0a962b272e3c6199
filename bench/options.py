"""The command line that the benchmarks share."""

import argparse


def parse(description: str, positional: str, choices: list[str] | None = None) -> argparse.Namespace:
    """With `choices`, the positional argument is a list, and defaults to all of them."""
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument(positional, nargs="*" if choices else None, default=choices)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--seed", default="1")
    return parser.parse_args()
