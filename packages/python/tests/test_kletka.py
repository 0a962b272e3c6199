"""The installed package, as its users call it."""

import doctest
import os
import pickle
import signal
import subprocess
import sys
import tempfile
import threading
import unittest
from pathlib import Path

import kletka
import numpy

COURSE = ["#####", "#@.o#", "#####"]
CELLS = numpy.array([[1, 1, 1, 1, 1], [1, 2, 0, 3, 1], [1, 1, 1, 1, 1]])
LEGEND = {0: ".", 1: "#", 2: "@", 3: "o"}
# Its search goes on until it is stopped.
CROWDED = ["#" * 16, "#@             #", *["# $ $ $  . . . #", "#              #"] * 5, "#" * 16]


def costs(*arguments, **options):
    return [answer.cost for answer in kletka.solve(*arguments, **options)]


class Package(unittest.TestCase):
    def test_the_example_in_its_help(self):
        self.assertEqual(doctest.testmod(kletka), (0, 3))

    def test_every_form_of_a_level_is_the_same(self):
        text = "\r\n".join(COURSE)
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "pack.txt")
            file.write_text(text, "utf-16", newline="")
            for level in text, file, COURSE, text.splitlines(True), list(map(list, COURSE)), kletka.Level("golf", COURSE):
                self.assertEqual(costs("golf", level), [2], level)
        self.assertEqual(costs("golf", CELLS, legend=LEGEND), [2])
        self.assertEqual(costs("golf", CELLS, legend="sand=0,wall=1,ball=2,hole=3"), [2])
        self.assertEqual(costs("golf", CELLS, legend={"sand": 0, "wall": 1, "ball": 2, "hole": 3}), [2])
        self.assertEqual(costs("golf", numpy.stack([CELLS] * 3), legend=LEGEND), [2, 2, 2])
        self.assertEqual(costs("golf", [text, COURSE, "@_x\n__o"]), [2, 2, None])

    def test_words_may_be_cells_and_bytes_are_text(self):
        words = [[["sand", "wall", "ball", "hole"][cell] for cell in row] for row in CELLS]
        self.assertEqual(costs("golf", words, legend={"sand": ".", "wall": "#", "ball": "@", "hole": "o"}), [2])
        self.assertEqual(costs("golf", ["\n".join(COURSE).encode()] * 2), [2, 2])

    def test_a_pair_for_a_point_has_a_warning(self):
        answers = kletka.solve("golf", ["#####", "#  o#", "#####"], ball=(2, 1))
        self.assertEqual((answers[0].cost, len(answers.warnings)), (1, 1))

    def test_an_answer_is_a_record(self):
        (answer,) = kletka.solve("golf", "#@x#")
        self.assertEqual((answer.status, answer["line"], answer.moves), ("invalid", 1, None))
        self.assertEqual(pickle.loads(pickle.dumps(answer)), answer)
        self.assertRaises(AttributeError, lambda: answer.cots)

    def test_bad_usage_is_our_own_error(self):
        for puzzle, level, options in [
            ("gulf", COURSE, {}),
            (None, COURSE, {}),
            ("golf", 7, {}),
            ("golf", "\ud800", {}),
            ("golf", COURSE, {"timout": 1}),
            ("golf", COURSE, {"timeout": -1}),
            ("golf", COURSE, {"timeout": object()}),
            ("golf", COURSE, {"level": 2}),
            ("golf", CELLS, {"legend": {0: " "}}),
            ("golf", "1,1\n2,3\n", {"legend": LEGEND}),
            ("golf", [COURSE, "", COURSE], {}),
        ]:
            self.assertRaises(kletka.KletkaError, kletka.solve, puzzle, level, **options)

    def test_saved_answers_show_a_change(self):
        saved = kletka.check("golf", COURSE).text
        (answer,) = kletka.check("golf", [row.replace(".", " ") for row in COURSE], against=saved)
        self.assertEqual((answer.change, answer.passed), ("shorter", False))

    def test_a_level_is_a_picture(self):
        self.assertIn("<svg", kletka.Level("golf", CELLS, legend=LEGEND)._repr_svg_())
        self.assertIn("<svg", kletka.render("golf", COURSE)._repr_svg_())

    def test_a_session_knows_when_it_is_lost(self):
        session = kletka.Session("sokoban", ["######", "#    #", "#@$. #", "#    #", "######"])
        self.assertEqual((session.hint(), session.step("L")), ("R", False))
        self.assertTrue(all(map(session.step, "DRU")))
        self.assertEqual((session.winnable(), session.hint(), session.cost), (False, None, 3))
        self.assertEqual((session.undo(), session.winnable(), session.moves), (True, True, "DR"))

    def test_another_thread_runs_during_a_search_and_can_interrupt_it(self):
        # A job in the background of a shell starts with the signal ignored.
        signal.signal(signal.SIGINT, signal.default_int_handler)
        threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT]).start()
        self.assertRaises(KeyboardInterrupt, kletka.solve, "sokoban", CROWDED)

    def test_the_command(self):
        command = [Path(sys.executable).with_name("kletka"), "golf", "verify", "-m", "R", "-f", "answer"]
        done = subprocess.run(command, input="\n".join(COURSE), capture_output=True, text=True, check=False)
        self.assertEqual((done.returncode, done.stdout), (1, "false\n"))
