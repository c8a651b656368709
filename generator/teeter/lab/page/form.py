"""The page's controls: their HTML, made from the fields' declarations, and what they show now."""

from collections.abc import Mapping
from contextlib import suppress
from math import ceil, inf
from typing import Any

from ...config import IMPACTS, PRESETS, Field, get_fields
from ...config.error_messages import format_value
from ...errors import InputError
from ...limits import MAX_TEXT_BOX_LENGTH
from ..physics.film import LABEL
from . import readouts
from .drafts import Drafts, value_of
from .hit import CHOICES, Hit
from .link import View
from .player import SPEEDS
from .templates import render_fragment, render_page

_HEADROOM = 3  # a slider ends at this many times the largest value in use, or at the field's limit
_MOVE_REACH = {"s": 3.0, "studs": 40.0}  # and a move's at no less, as no built-in impact is one


def page_html() -> str:
    """The whole page, with its style and script inside."""
    kinds: dict[str, dict[str, list[Field]]] = {PRESETS.noun: {}, IMPACTS.noun: {"Move": []}}
    for kind in (PRESETS, IMPACTS):
        for field in get_fields(kind.record):
            kinds[kind.noun].setdefault(field.group, []).append(field)
    return render_page(
        kinds=kinds,
        choices=CHOICES,
        speeds=SPEEDS,
        legend=readouts.legend(),
        inf=inf,
        physics_label=LABEL,
        max_length=MAX_TEXT_BOX_LENGTH,
    )


def tuning_view(drafts: Drafts[Any], is_open: bool) -> View:
    """One kind's part of the left panel. The open kind also has its foot, and the Luau dialog."""
    noun, edits = drafts.kind.noun, drafts.edits(drafts.name)
    is_edited = any(map(drafts.edits, drafts.tunings))
    title = f"● The {noun}" if is_edited else f"The {noun}"
    view: View = {
        f"{noun}-tab": {"ariaPressed": format_value(is_open), "textContent": title},
        f"{noun}-fields": {"hidden": not is_open},
        f"{noun}-menus": {"hidden": not is_open},
        f"open-{noun}": _menu(_titles(drafts), drafts.name),
    }
    for field in drafts.fields.values():
        view |= _field_view(drafts, field)
        view[f"{field.key}-edited"] = {"hidden": field.key not in edits}
    if conflict := drafts.find_conflict():
        for key in (conflict.key, conflict.other_key):
            view[key]["ariaInvalid"] = format_value(True)
            view[f"{key}-error"] = {
                "textContent": f"{conflict.key} {conflict.rule} {conflict.other_key}."
            }
    if not is_open:
        return view
    try:
        luau = readouts.snippet(drafts.luau())
    except InputError as error:
        luau = readouts.problem(error)
    return view | {
        "save-as": {"value": drafts.draft.save_as},
        "save": {"textContent": f"Save to {drafts.file.name}"},
        "warning": {"textContent": _warning(drafts)},
        "luau-title": {"textContent": f"Register this {noun} from Luau"},
        "luau": {"innerHTML": luau},
    }


def rival_view(presets: Drafts[Any], rival: str) -> View:
    """The menu of presets to compare with."""
    return {"rival": _menu({"": "Nothing", **{name: name for name in presets.tunings}}, rival)}


def hit_view(hit: Hit, impacts: Drafts[Any]) -> View:
    """The hit's controls."""
    view: View = {key: {"value": entry} for key, entry in hit.entries.items()}
    for key in ("impact", "second"):
        view[key] = _menu({"": "None", **_titles(impacts)}, hit.entries[key])
    view["after-row"] = {"hidden": not hit.has("second")}
    view["after"]["ariaInvalid"] = format_value(hit.after is None)
    view["after-slider"] = {"value": format_value(hit.after or 0.0)}
    view["unplayed"] = {"hidden": impacts.name in (hit.entries["impact"], hit.entries["second"])}
    view["limb"] = _menu({name: name for name in hit.rig.parts}, hit.limb)
    view["seed"]["ariaInvalid"] = format_value(hit.seed is None)
    view["intensity"]["ariaInvalid"] = format_value(hit.intensity is None)
    view["intensity-slider"] = {"value": format_value(hit.intensity or 0.0)}
    return view


def _titles(drafts: Drafts[Any]) -> dict[str, str]:
    return {name: f"● {name}" if drafts.edits(name) else name for name in drafts.tunings}


def _menu(titles: Mapping[str, str], chosen: str) -> dict[str, str | bool | float]:
    options = render_fragment("options", titles=titles)
    return {"innerHTML": options, "value": chosen if chosen in titles else ""}


def _warning(drafts: Drafts[Any]) -> str:
    """What the user should know before pressing Save."""
    if drafts.file_problem:
        return f"{drafts.file_problem}\nThe page shows the file as it last could be read."
    if drafts.chosen != drafts.name:
        quoted_name = format_value(drafts.chosen)
        return f"{quoted_name} is gone from the file. Put it back to get its edits back."
    with suppress(InputError):
        if drafts.edits(drafts.name) and drafts.target() == drafts.name and drafts.heirs():
            heirs = readouts.listed(drafts.heirs())
            others = f"the {drafts.kind.section} that extend {format_value(drafts.name)}"
            return f"Saving can also change {others}: {heirs}."
    return ""


def _field_view(drafts: Drafts[Any], field: Field) -> View:
    key, entry, saved = field.key, drafts.entry(field.key), drafts.saved(field.key)
    if isinstance(entry, bool):
        return {key: {"checked": entry}}
    if saved is None or isinstance(saved, str):
        return {key: _menu({"": "None"} | {choice: choice for choice in field.choices}, entry)}
    value, top = value_of(field, entry), _top(drafts, field, saved)
    thumb = min(value if isinstance(value, float) else saved, top)
    slider = {"min": max(field.low, -top), "max": top, "step": 0.01 if top <= 10 else 0.1}
    view: View = {
        key: {"value": entry, "ariaInvalid": format_value(value is None)},
        f"{key}-error": {"textContent": f"Must be {field.allowed}."},
        f"{key}-slider": {**slider, "value": format_value(max(thumb, -top))},
    }
    if field.high == inf:
        view[f"{key}-endless"] = {"checked": value == inf}
    return view


def _top(drafts: Drafts[Any], field: Field, saved: float) -> float:
    """A range such as 0 to 3,600 s would leave every useful value in the slider's first pixel."""
    in_use = [abs(saved), *(getattr(each, field.name) for each in drafts.kind.built_in.values())]
    roomy = max(value * _HEADROOM for value in in_use if value * _HEADROOM < inf)
    if field.group == "Move":
        roomy = max(roomy, _MOVE_REACH.get(field.unit, 0.0))
    return min(field.high, float(ceil(roomy)) or field.high)
