#!/usr/bin/env python3
"""Tune the weights of the strongest Battleship player, and print them as they stand in the source.

The method is in library/src/tune.rs. A round is 200 games. The result is the same on any machine.
"""

import argparse
import subprocess

import library

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rules", choices=["classic", "russian"])
    parser.add_argument("--rounds", default="2000")
    parser.add_argument("--seed", default="1")
    parser.add_argument("--scatter", default="0", help="first move each weight by up to this share of its size")
    args = parser.parse_args()
    subprocess.run([library.build(), "tune", args.rules, args.seed, args.rounds, args.scatter], check=True)
