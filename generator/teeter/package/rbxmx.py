"""Serializes Luau files as a Roblox XML model, with the same instance tree as Rojo builds."""

from collections import defaultdict
from itertools import count
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from .templates import Files

_CLIENT_SCRIPT = ".client"
_CLIENT_CONTEXT = "2"  # Enum.RunContext.Client


def serialize_model_xml(name: str, files: Files) -> bytes:
    """Return `files` as an XML model named `name`. A `.client.luau` file is a client Script."""
    root = Element("roblox", version="4")
    _add_instance(root, name, files)
    for item, referent in zip(root.iter("Item"), count()):
        item.set("referent", f"RBX{referent}")
    indent(root)
    return tostring(root, encoding="unicode").encode() + b"\n"


def _add_instance(parent: Element, name: str, files: Files) -> None:
    source = files.get("init.luau")
    is_script = name.endswith(_CLIENT_SCRIPT)
    class_name = "Script" if is_script else "Folder" if source is None else "ModuleScript"
    item = SubElement(parent, "Item", {"class": class_name})
    properties = SubElement(item, "Properties")
    SubElement(properties, "string", name="Name").text = name.removesuffix(_CLIENT_SCRIPT)
    if is_script:
        SubElement(properties, "token", name="RunContext").text = _CLIENT_CONTEXT
    if source is not None:
        SubElement(properties, "ProtectedString", name="Source").text = source.decode()

    children: dict[str, Files] = defaultdict(dict)
    for path, content in files.items():
        child, _, rest = path.partition("/")
        if rest:
            children[child][rest] = content
        elif path != "init.luau":
            children[child.removesuffix(".luau")]["init.luau"] = content
    for child in sorted(children):
        _add_instance(item, child, children[child])
