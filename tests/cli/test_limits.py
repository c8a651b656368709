"""Input past a stated limit is rejected before any work, and input at the limit is accepted."""

import itertools
from pathlib import Path

import click
import pytest
from click.testing import CliRunner

import teeter
from teeter.cli import main
from teeter.config import parse_config
from teeter.errors import InputError
from teeter.package import write_output


@pytest.fixture(autouse=True)
def working_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run_command(line):
    return CliRunner().invoke(main, line.split(), catch_exceptions=False)


def test_every_numeric_option_has_both_limits():
    context = click.Context(main)
    types = {
        (name, option.name): option.type
        for name in main.list_commands(context)
        for option in main.get_command(context, name).params
        if isinstance(option.type, click.types.IntParamType | click.types.FloatParamType)
    }
    assert ("verify", "seeds") in types
    for key, number_type in types.items():
        assert None not in (getattr(number_type, end, None) for end in ("min", "max")), key


@pytest.mark.parametrize(
    ("line", "limit"),
    [
        ("verify --seeds 1000000000000", "100000"),
        ("sweep --seeds 1000000001", "1000000000"),
        ("sweep --seeds 1000001 --scene stairs", "1,000,000"),
        ("sweep --intensity 1,101", "100"),
        ("sweep --intensity " + ",".join(["1"] * 2001), "2,000"),
        ("sweep" + " --preset Light" * 2001, "2,000"),
        ("sweep" + " --input with" * 2001, "2,000"),
        ("simulate --intensity 100.1", "100"),
        (f"simulate --seed {2**53 + 1}", str(2**53)),
        ("preview --direction 1e308,1e308", "1,000,000"),
        ("tune --fall-rate 0.5 --intensity 1e9", "100"),
    ],
    ids=lambda value: value[:40],
)
def test_option_past_its_limit_exits_with_2(line, limit):
    result = run_command(line)
    assert (result.exit_code, result.stdout) == (2, "")
    assert limit in result.stderr


def test_options_at_their_limits_are_accepted():
    result = run_command(f"simulate --intensity 100 --seed {-(2**53)} --direction 1e6,-1e6")
    assert result.stdout.startswith("Fell")


@pytest.mark.parametrize(
    ("function", "arguments", "limit"),
    [
        (teeter.simulate, {"intensity": 101}, "0 to 100"),
        (teeter.simulate, {"intensity": 10**5000}, "0 to 100"),
        (teeter.simulate, {"seed": -(10**5000)}, str(2**53)),
        (teeter.sweep, {"seeds": 10**12}, "1,000,000,000"),
        (teeter.sweep, {"seeds": 10**6 + 1, "scene": "wall"}, "1,000,000 "),
        (teeter.sweep, {"intensity": itertools.repeat(1)}, "2,000"),
        (teeter.sweep, {"input": itertools.repeat("none")}, "2,000"),
        (teeter.sweep, {"preset": itertools.repeat("Light")}, "2,000"),
    ],
    ids=range(8),
)
def test_python_argument_past_its_limit_raises_input_error(function, arguments, limit):
    with pytest.raises(teeter.InputError, match=limit):
        function(**arguments)


@pytest.mark.parametrize("line", ["simulate --config deep.toml", "fight deep.toml"])
@pytest.mark.parametrize("template", ["{} = 1", "[{}]", "[[{}]]", "x = {{ {} = 1 }}"])
@pytest.mark.parametrize("part", ["a", '"#"', " 'a\"' ", '"\\""'])
def test_deep_key_exits_with_2_and_names_its_line(line, template, part):
    prefix = "# it's\ntext = '''\n\"'''\n"
    Path("deep.toml").write_text(prefix + template.format(".".join([part] * 20_000)))
    result = run_command(line)
    assert result.exit_code == 2
    assert "line 4 has a key of over 16 parts" in result.stderr


@pytest.mark.parametrize("quote", ['"', "'", '"""', "'''"])
def test_dots_and_brackets_in_strings_and_comments_are_not_depth(quote):
    text = "a." * 50 + "[{" * 50
    config = parse_config(f"# {text}\npackage.description = {quote}{text}{quote} # {text}")
    assert config.package.description == text


@pytest.mark.parametrize("name", ["init.luau", ".teeter-files"])
def test_oversized_file_in_output_directory_is_rejected(tmp_path, name):
    with (tmp_path / name).open("wb") as file:
        file.truncate(64 * 2**20 + 1)
    with pytest.raises(InputError, match="limit of 64 MB"):
        write_output(tmp_path, {"init.luau": b""})
