"""The parts of the page that need no browser."""

import json
import re
import socket
from contextlib import closing
from dataclasses import replace
from math import inf
from pathlib import Path
from threading import Event

import numpy as np
import pytest
from click.testing import CliRunner
from viser import __version__ as viser_version
from viser.transforms import SO3
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from teeter.cli import main
from teeter.config import IMPACTS, PRESETS, get_fields, load_config
from teeter.errors import InputError
from teeter.lab.page import Page, Recorder, listen, readouts
from teeter.lab.page.drafts import Drafts
from teeter.lab.page.figure import STUD, part_mesh
from teeter.lab.page.form import page_html, tuning_view
from teeter.lab.page.hit import Hit
from teeter.lab.page.stage import Mark, Stage
from teeter.lab.page.take import record
from teeter.lab.sweep import SweepRow
from teeter.lab.trial import Trial, outcome_of
from teeter.model.character.modes import State
from teeter.model.surroundings.scenes import SceneName
from teeter.model.tuning.tunings import Preset

CONFIG = Path("teeter.toml")
FIELDS = {field.key: field for field in get_fields(Preset)}


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="module")
def server():
    with listen(0) as listening:
        yield listening


def test_a_busy_port_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = CliRunner().invoke(main, f"lab --port {port}")
    assert result.exit_code == 2
    assert f"port {port} is in use" in result.stderr


@pytest.mark.parametrize("path", ["/", "/link"])
def test_only_a_local_page_may_connect(server, path):
    assert server.viser.get_host() == "127.0.0.1"
    address = server.address.replace("http", "ws") + path
    options = {"subprotocols": [f"viser-v{viser_version}"], "proxy": None}
    with connect(address, origin=server.address, **options) as own:
        assert own.ping().wait(60)
    with pytest.raises(InvalidStatus, match="403"):
        connect(address, origin="http://localhost.example", **options)


def test_private_viser_port_closes_a_browser_connection_before_sending_data(server):
    address = f"ws://127.0.0.1:{server.viser.get_port()}"
    options = {"subprotocols": [f"viser-v{viser_version}"], "proxy": None}
    with connect(address, **options) as proxy:
        assert proxy.recv(60)
    with (
        connect(address, origin="http://localhost.example", **options) as browser,
        pytest.raises(ConnectionClosed, match="policy violation"),
    ):
        browser.recv(60)


def impacts():
    return Drafts(None, IMPACTS, IMPACTS.default)


def editing(name, text="", **entries):
    CONFIG.write_text(text)
    drafts = Drafts(None, PRESETS, name)
    drafts.draft.entries |= entries
    return drafts


@pytest.mark.parametrize("end", ["low", "high"])
def test_either_end_of_every_range_is_saved_and_shown_as_typed(end):
    numbers = {key: getattr(f, end) for key, f in FIELDS.items() if f.shape == "number"}
    drafts = editing("Default", **{key: repr(number) for key, number in numbers.items()})
    drafts.save()
    saved, view = load_config().presets["Default"], tuning_view(drafts, True)
    assert {key: getattr(saved, FIELDS[key].name) for key in numbers} == numbers
    assert {key: float(view[key]["value"]) for key in numbers} == numbers
    json.dumps(view, allow_nan=False)


@pytest.mark.parametrize(
    ("text", "number"),
    [
        (" .5 ", 0.5),
        ("2.", 2),
        ("1E3", 1000),
        ("1e308", 1e308),
        ("-0", 0),
        ("∞", inf),
        ("Inf", inf),
    ],
)
def test_ways_to_type_a_number(text, number):
    drafts = editing("Default", AirFallTime=text)
    drafts.save()
    assert repr(load_config().presets["Default"].air_fall_time) == repr(float(number))
    json.dumps(tuning_view(drafts, True), allow_nan=False)


@pytest.mark.parametrize("text", ["", "-", "-1", "0,5", "1_0", "1e999", "nan", "2 s", "0x10"])
def test_anything_else_is_refused_and_stays_in_its_box(text):
    drafts = editing("Default", AirFallTime=text)
    with pytest.raises(InputError, match="AirFallTime must be a number"):
        drafts.save()
    assert (CONFIG.read_text(), drafts.entry("AirFallTime")) == ("", text)


@pytest.mark.parametrize("name", ["", "   ", "Mine ", "mine", "Light", "a\u200b", "x" * 65])
def test_a_name_that_is_blank_or_like_another_is_refused(name):
    drafts = editing("Heavy", "[presets.Mine]", KneeBend="2")
    drafts.draft.save_as = name
    for way_out in (drafts.save, drafts.luau):
        with pytest.raises(InputError, match="name"):
            way_out()
    assert (CONFIG.read_text(), drafts.tuning().knee_bend) == ("[presets.Mine]", 2)


def test_saving_keeps_what_was_typed_in_the_file_meanwhile():
    drafts = editing("Heavy", MaxDuration="inf")
    CONFIG.write_text("[presets.Mine]  # typed while the page was open\n")
    drafts.draft.save_as, edited = " Big  boss ", drafts.tuning()
    assert drafts.save() == ["Big boss"]
    assert "# typed while" in CONFIG.read_text()
    assert load_config().presets["Big boss"] == edited != load_config().presets["Heavy"]


def test_a_change_to_the_file_that_the_page_has_not_shown_yet_stops_a_save():
    drafts = editing("Heavy", KneeBend="2")
    CONFIG.write_text("[presets.Heavy]\nStartBalance = 1\n")
    with pytest.raises(InputError, match="has just changed"):
        drafts.save()
    shown = drafts.tuning()
    drafts.save()
    assert (shown.start_balance, shown.knee_bend) == (1, 2)
    assert load_config().presets["Heavy"] == shown


def test_edits_outlast_their_preset_leaving_the_file():
    drafts = editing("Icy", "[presets.Icy]", KneeBend="2", Steering="2.5")
    CONFIG.unlink()
    drafts.follow_file()
    assert "is gone from the file" in tuning_view(drafts, True)["warning"]["textContent"]
    CONFIG.write_text("[presets.Icy]\nSteering = 1")
    drafts.follow_file()
    assert (drafts.name, drafts.tuning()) == ("Icy", Preset(knee_bend=2, steering=1))


@pytest.mark.parametrize(
    ("text", "call"),
    [
        ("[presets.Icy]\nLurchSpeed = 20", '"Default", { LurchSpeed = 20, Steering = 1, }'),
        ('presets.A.extends = "Heavy"\npresets.Icy.extends = "A"', '"Heavy", { Steering = 1, }'),
        (
            "presets.Default.KneeBend = 2\npresets.Icy.KneeBend = 0.9",
            '"Default", { Steering = 1, KneeBend = 0.9, }',
        ),
    ],
)
def test_the_luau_call_starts_from_the_built_in_that_the_preset_extends(text, call):
    luau = editing("Icy", text, Steering="1").luau()
    assert " ".join(luau.split()) == f'Teeter.RegisterPreset("Icy", {call})'


def test_a_bug_in_one_action_is_shown_and_loses_no_edit(server, monkeypatch, caplog):
    drafts, views, stop = editing("Default"), [], Event()

    def show(view):
        views.append(view)
        stop.set()

    inputs = [("field:KneeBend", "2"), ("field:Steering", "fast"), ("save", "")]
    monkeypatch.setattr(drafts, "save", lambda: 1 / 0)
    monkeypatch.setattr(server.link, "inputs", lambda: inputs)
    monkeypatch.setattr(server.link, "show", show)
    with closing(Recorder(None)) as recorder:
        Page(server, recorder, drafts, impacts()).run(stop)
    assert "Teeter has a bug" in views[0]["message"]["innerHTML"]
    assert views[0]["KneeBend"]["value"] == "2"
    assert "ZeroDivisionError" in caplog.text


def test_a_take_goes_down_and_gets_up():
    take = record(Trial(replace(Preset(), ragdoll_duration=1.0), intensity=4.0))
    states = [State.STAGGERING, State.RAGDOLL, State.RECOVERING, State.IDLE]
    assert list(dict.fromkeys(take.states)) == states
    heights = take.centres[:, 1]
    assert heights.min() < heights[0] / 2
    assert heights[-1] == pytest.approx(heights[0], abs=0.1)
    assert np.linalg.norm((take.centres - take.focus)[:, ::2], axis=1).max() < 1.5


def hit_with(impact, causing, intensity="1"):
    hit = Hit(impacts())
    hit.entries |= {"impact": impact, "response": causing, "intensity": intensity}
    return hit.trial(Preset(ragdoll_duration=1.0))


def test_an_impact_pushes_as_it_does_in_a_game():
    shotgun = hit_with("Shotgun", "A stumble")
    assert outcome_of(shotgun) == outcome_of(Trial(shotgun.preset, shotgun.impact.push))
    assert outcome_of(shotgun) != outcome_of(Trial(shotgun.preset))


def test_a_knockdown_throws_the_body_by_push_and_lift():
    blast, punch = (record(hit_with(i, "A knockdown")) for i in ("Explosion", "Melee"))
    assert list(dict.fromkeys(blast.states)) == [State.RAGDOLL, State.RECOVERING, State.IDLE]
    assert blast.outcome.sentence.startswith("Knocked down")
    apex = 35.0**2 / (2 * 196.2)  # of Explosion's Lift, under Roblox's gravity
    assert blast.centres[:, 1].max() - blast.centres[0, 1] == pytest.approx(apex, rel=0.15)
    assert blast.centres[-1, 2] < 2 * punch.centres[-1, 2] < 0


def test_a_knockdown_with_no_impact_has_no_stumble():
    assert State.STAGGERING not in record(hit_with("", "A knockdown")).states


def test_the_view_keeps_up_with_the_highest_throw():
    take = record(hit_with("Explosion", "A knockdown", intensity="4"))
    assert take.centres[:, 1].max() > 15
    assert (abs(take.centres - take.focus).max(0) <= (1.501, 4.001, 1.501)).all()


@pytest.mark.parametrize("direction", [(1, 0), (-1, 0), (0, 1)])
def test_the_struck_limbs_side_faces_the_camera(direction):
    for limb, x in (("LeftHand", -1), ("RightUpperLeg", 1)):
        turned = SO3.from_y_radians(Mark(limb, direction).facing) @ np.array([x, 0, 0])
        assert turned[2] < -0.8  # the camera is at -Z


def test_the_stage_shows_only_the_rig_that_was_played(server):
    hit, stage = Hit(impacts()), Stage(server.viser, print)
    hit.entries |= {"rig": "R6", "limb": "RightFoot"}
    take = record(hit.trial(Preset()))
    stage.show([("", take)], 0, True, hit.mark())
    node = server.viser.scene.get_handle_by_name
    assert node("/lane0/R6").visible and not node("/lane0/R15").visible
    assert node("/lane0/R6/Right Leg/glow").visible and not node("/lane0/R6/Torso/glow").visible
    assert node("/lane0/arrow").position[1] == pytest.approx(1 * STUD)  # the middle of a leg


def test_a_part_is_a_box_whose_faces_look_outward():
    assert part_mesh("Head", (1.0, 2.0, 3.0)).volume == pytest.approx(6)


def test_names_are_shown_as_text():
    row = SweepRow("<u>", 1.0, "none", 1, 0.0, 0.0, 1.0, 1.0, 1.0, 1.0)
    for html in (readouts.odds([row]), readouts.snippet("<u>"), readouts.problem(Exception("<u>"))):
        assert "&lt;u&gt;" in html
        assert "<u>" not in html


def test_no_two_controls_share_an_id():
    ids = re.findall(r' id="([^"]+)"', page_html())
    assert len(ids) == len(set(ids))


@pytest.mark.parametrize("end", ["low", "high"])
def test_either_end_of_every_range_of_an_impact_is_saved(end):
    drafts = impacts()
    numbers = {key: getattr(f, end) for key, f in drafts.fields.items() if f.shape == "number"}
    drafts.draft.entries |= {key: repr(n) for key, n in numbers.items()} | {"Reaction": "Launch"}
    drafts.save()
    saved, view = load_config().impacts["Melee"], tuning_view(drafts, True)
    assert {key: getattr(saved, drafts.fields[key].name) for key in numbers} == numbers
    assert saved.reaction == view["Reaction"]["value"] == "Launch"
    assert view["Height-slider"]["min"] <= numbers["Height"] <= view["Height-slider"]["max"]


def test_unsaved_edits_of_every_tuning_are_listed():
    drafts = editing("Big boss", '[presets."Big boss"]', KneeBend=".5", LurchSpeed="14")
    drafts.chosen = "Heavy"
    drafts.draft.entries["Steering"] = "fast"
    assert drafts.format_unsaved_edits() == [
        'presets."Big boss".KneeBend = 0.5',
        'presets.Heavy.Steering = "fast"',
    ]


def open_impact(name, text):
    CONFIG.write_text(text)
    return Drafts(None, IMPACTS, name)


@pytest.mark.parametrize(
    "text",
    [
        '[impacts.Jab]\nReaction = "Flinch"\n\n# note\n[presets.A]\n',
        '[impacts.Jab] # note\nPush = 2\nreaction = "Flinch"\nLift = 1\n',
        'impacts.Jab.Reaction = "Flinch"\n# note\n',
        'impacts.Jab.Push = 2 # note\nimpacts.B.Push = 1\nimpacts.Jab.Reaction = "Flinch"\n',
        '[impacts]\nJab = { Reaction = "Flinch", Push = 2 } # note\n',
        '[impacts]\nJab = { Push = 2, Reaction = "Flinch" } # note\n',
        '[impacts]\nJab = { Reaction = "Flinch" } # note\n',
    ],
)
def test_choosing_none_deletes_the_reaction_key_in_any_table_syntax(text):
    drafts = open_impact("Jab", text)
    expected = replace(drafts.tuning(), reaction=None, snap=0.25)
    drafts.draft.entries["Reaction"] = ""
    drafts.save()
    drafts.draft.entries["Snap"] = "0.25"
    drafts.save()
    assert load_config().impacts["Jab"] == expected
    assert "reaction" not in CONFIG.read_text().lower()
    assert "# note" in CONFIG.read_text()


def test_inherited_reaction_is_cleared_only_under_a_new_name():
    text = '[impacts.Jab]\nReaction = "Flinch"\nPush = 2\n[impacts.Hook]\nextends = "Jab"\n'
    drafts = open_impact("Hook", text)
    drafts.draft.entries["Reaction"] = ""
    with pytest.raises(InputError, match='Reaction is inherited from "Jab"'):
        drafts.save()
    assert CONFIG.read_text() == text
    drafts.draft.save_as, expected = "Shove", drafts.tuning()
    drafts.save()
    assert load_config().impacts["Shove"] == expected
    assert (expected.reaction, expected.push) == (None, 2)


def test_luau_call_for_a_cleared_reaction_extends_an_impact_without_one():
    drafts = open_impact("Melee", '[impacts.Melee]\nReaction = "Flinch"')
    drafts.draft.entries["Reaction"] = ""
    assert drafts.luau().startswith('Teeter.RegisterImpact("Melee", "Bullet"')


@pytest.mark.parametrize("text", ["100.1", "0." + "1" * 99])
def test_intensity_past_its_limit_is_rejected(text):
    with pytest.raises(InputError, match="from 0 to 100"):
        hit_with("Melee", "A stumble", text)


@pytest.mark.parametrize(
    ("scene", "intensity", "label"),
    [("ledge", 0.8, "Teeter"), ("hurdle", 2.0, "Trip"), ("wall", 3.0, "Wall slump")],
)
def test_each_obstacle_response_is_an_event(scene, intensity, label):
    take = record(Trial(Preset(ragdoll_duration=0.1), intensity).in_scene(SceneName(scene)))
    assert label in [event.label for event in take.events]


def test_rail_is_drawn_throughout_a_tumble_away_from_it(server):
    trial = Trial(Preset(ragdoll_duration=0.1), 1.5).in_scene(SceneName.STAIRS_RAIL)
    take, stage = record(trial), Stage(server.viser, print)
    rail_grab, tumble = take.events
    assert (rail_grab.label, tumble.label) == ("Rail grab", "Tumble")
    rail_index = [box.is_rail for box in take.scenery].index(True)
    assert take.focus[tumble.ticks, 0].min() < -3
    get_node = server.viser.scene.get_handle_by_name
    for tick in tumble.ticks:
        stage.show([("", take)], tick, True, Mark(None, (0, -1)))
        assert get_node(f"/lane0/scenery{rail_index}").visible, tick
        assert (get_node("/lane0/event").text, get_node("/lane0/event").visible) == ("Tumble", True)
