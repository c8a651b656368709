"""Builds the showcase's GUI templates, which its client scripts clone and populate."""

from ..instances import Instance, new_instance, new_udim2, to_color3

DARK_NAVY, WHITE = 0x1B2030, 0xFFFFFF
_MARKER_COLOUR = 0xFF2E88

Box = tuple[float, float, float, float]
"""Left, top, width and height, as fractions of the parent's size."""


def build_screens() -> Instance:
    return new_instance(
        "Folder",
        "Screens",
        [_build_key_hint(), _build_impact_picker(), _build_poise_bar(), _build_debug_overlay()],
    )


def build_label(
    name: str, text: str, box: Box, colour: int = WHITE, **properties: object
) -> Instance:
    """Return a TextLabel whose `text` is scaled to fill `box`."""
    style = (
        _make_layout_properties(box)
        | _make_text_properties(colour)
        | {"BackgroundTransparency": 1.0, "Text": text}
    )
    return new_instance("TextLabel", name, (), id=None, refs=None, **(style | properties))


def build_name_tag(text: str) -> Instance:
    """Return a BillboardGui that displays `text` above its parent part."""
    return _build_billboard_gui(
        "Tag", (6, 1.6), 2, [_build_outlined_label("Word", text, (0, 0, 1, 1))]
    )


def _build_outlined_label(name: str, text: str, box: Box) -> Instance:
    return build_label(name, text, box, TextStrokeTransparency=0.0)


def _make_layout_properties(box: Box) -> dict[str, object]:
    return {"Position": new_udim2(*box[:2]), "Size": new_udim2(*box[2:]), "BorderSizePixel": 0}


def _make_text_properties(colour: int) -> dict[str, object]:
    return {"Font": "SourceSansBold", "TextScaled": True, "TextColor3": to_color3(colour)}


def _build_panel(name: str, box: Box, children: list[Instance], opacity: float = 0.8) -> Instance:
    style = {
        "BackgroundColor3": to_color3(DARK_NAVY),
        "BackgroundTransparency": round(1 - opacity, 2),
    }
    return new_instance(
        "Frame", name, children, id=None, refs=None, **(_make_layout_properties(box) | style)
    )


def _build_screen_gui(name: str, child: Instance) -> Instance:
    return new_instance("ScreenGui", name, [child], ResetOnSpawn=False, ZIndexBehavior="Sibling")


def _build_billboard_gui(
    name: str, size: tuple[float, float], height: float, children: list[Instance]
) -> Instance:
    """Return a BillboardGui of `size` studs, centred `height` studs above its parent part."""
    return new_instance(
        "BillboardGui",
        name,
        children,
        Size=new_udim2(*size),
        StudsOffset=(0, height, 0),
        MaxDistance=120.0,
        LightInfluence=0.0,
        ZIndexBehavior="Sibling",
    )


def _build_key_hint() -> Instance:
    text = build_label("Keys", "", (0.02, 0.1, 0.96, 0.8))
    return _build_screen_gui("Hint", _build_panel("Panel", (0.3, 0.01, 0.4, 0.045), [text]))


def _build_impact_picker() -> Instance:
    style = _make_layout_properties((0, 0, 0.19, 1)) | _make_text_properties(DARK_NAVY)
    corner = new_instance("UICorner", "Corner")
    button = new_instance("TextButton", "Button", [corner], id=None, refs=None, **style)
    return _build_screen_gui(
        "Picker", _build_panel("Row", (0.25, 0.07, 0.5, 0.08), [button], opacity=0)
    )


def _build_poise_bar() -> Instance:
    rows = [
        _build_outlined_label("Title", "", (0, 0, 1, 0.4)),
        _build_panel(
            "Track", (0.1, 0.43, 0.8, 0.2), [_build_panel("Fill", (0, 0, 1, 1), [], opacity=1)]
        ),
        _build_outlined_label("LastHit", "", (0, 0.66, 1, 0.34)),
    ]
    return _build_billboard_gui("PoiseBar", (8, 2.4), 3.8, rows)


def _build_debug_overlay() -> Instance:
    lines = build_label("Lines", "", (0.04, 0.04, 0.92, 0.92), Font="Code", TextXAlignment="Left")
    readout = _build_billboard_gui(
        "Readout", (7, 2.6), 6.6, [_build_panel("Panel", (0, 0, 1, 1), [lines])]
    )
    marker = new_instance(
        "SphereHandleAdornment",
        "CentreOfMass",
        Radius=0.3,
        Color3=to_color3(_MARKER_COLOUR),
        AlwaysOnTop=True,
        ZIndex=1,
    )
    return new_instance("Folder", "Overlay", [readout, marker])
