"""An error suggests only a close name, and otherwise lists the valid ones."""

import pytest

from teeter.config.error_messages import suggest_name

NAMES = ["Shotgun", "Arrow", "RightAnkle", "RightHip", "RightWrist"]
ALL_NAMES = 'expected one of "Arrow", "RightAnkle", "RightHip", "RightWrist", "Shotgun"'


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Arow", "Arrow"),
        ("right_wirst", "RightWrist"),
        ("shot", "Shotgun"),
        ("Ankle", "RightAnkle"),
    ],
)
def test_a_typo_or_a_unique_substring_suggests_its_name(name, expected):
    assert suggest_name(name, NAMES) == f'the nearest is "{expected}"'


@pytest.mark.parametrize("name", ["Taser", "RightHand", "ight", "A", ""])
def test_an_unrelated_or_ambiguous_name_lists_every_name(name):
    assert suggest_name(name, NAMES) == ALL_NAMES


def test_a_long_list_is_truncated_with_a_count():
    assert suggest_name("Taser", [f"N{index:03}" for index in range(100)]).endswith(
        '"N059" and 40 more'
    )
