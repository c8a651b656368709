"""`python -m tests.places FOLDER` writes the places' Rojo projects, as `teeter build` does."""

import sys
from pathlib import Path

from teeter.config import parse_config
from teeter.package import render_package, render_projects, write_output
from teeter.parity import self_test_files


def write_projects(folder):
    config = parse_config("")
    generated = {"SelfTest": self_test_files(config)}
    write_output(folder, render_projects(config, render_package(config), generated))


if __name__ == "__main__":
    write_projects(Path(sys.argv[1]))
