"""Names and coalesces temporaries, and counts locals and registers against Lua's limits."""

import itertools

from ..ir import traversal, tree
from ..ir.tree import Expression, Statement
from ..ir.values import is_temporary
from ..names import is_name_available

MAX_LOCALS = 200
MAX_UPVALUES = 60
_MAX_REGISTERS = 245  # of Lua's 250, which store locals and intermediate results
_HIDDEN_LOCALS_PER_LOOP = 4  # three in the VM, and a flag for `break`


def count_peak_locals(block: list[Statement]) -> int:
    """Return the peak number of locals in scope in `block`, plus any excess register usage."""
    count = maximum = 0
    for node in block:
        width = _estimate_registers(traversal.get_inputs(node)) - (_MAX_REGISTERS - MAX_LOCALS)
        maximum = max(maximum, count + width)
        if isinstance(node, tree.Function):
            count += 1
        elif isinstance(node, tree.Loop):
            loop_count = (
                len(traversal.get_declared_locals(node))
                + _HIDDEN_LOCALS_PER_LOOP
                + count_peak_locals(node.body)
            )
            maximum = max(maximum, count + loop_count)
        elif isinstance(node, tree.If):
            maximum = max(
                maximum, count + max(map(count_peak_locals, traversal.get_child_blocks(node)))
            )
        else:
            count += len(traversal.get_declared_locals(node))
    return max(maximum, count)


def _estimate_registers(nodes: list[Expression]) -> int:
    """Return an upper bound on the registers needed to evaluate `nodes` as one expression list."""
    maximum = len(nodes)
    for preceding_count, node in enumerate(nodes):
        inner = traversal.get_operands(node)
        if inner and isinstance(node, tree.Table):  # fields are stored at once, items in fifties
            pending_count = 0 if node.entries[0].key else min(len(inner), 50)
            maximum = max(
                maximum,
                preceding_count
                + 1
                + pending_count
                + max(_estimate_registers([item]) for item in inner),
            )
        elif inner:
            maximum = max(maximum, preceding_count + 1 + _estimate_registers(inner))
    return maximum


def coalesce_copies(block: list[Statement]) -> list[Statement]:
    """Coalesce each variable with the temporary that initializes it, if that is its last use."""
    renamed: dict[str, str] = {}
    _coalesce_block(block, renamed)
    if renamed:
        _rename_locals(block, renamed)
    return block


def _coalesce_block(block: list[Statement], renamed: dict[str, str]) -> None:
    used_later: set[str] = set()
    for index, node in reversed(list(enumerate(block))):
        match node:
            case tree.Assign(_, [tree.Name(source)], [tree.Local(name, annotated=False)]) if (
                is_temporary(source) and not is_temporary(name) and source not in used_later
            ):
                renamed[source] = name
                del block[index]
        used_later.update(traversal.collect_read_names([node]))
        for inner in traversal.get_child_blocks(node):
            _coalesce_block(inner, renamed)


def assign_local_names(block: list[Statement], used_names: set[str]) -> None:
    """Name each temporary of `block` after its label, and mark unread variables with `_`."""
    read = set(traversal.collect_read_names(block))
    renamed: dict[str, str] = {}
    for node in traversal.collect_statements(block):
        for local in traversal.get_declared_locals(node):
            name = local.name
            if name not in read:
                renamed[name] = f"_{name}" if isinstance(node, tree.Function) else "_"
            elif is_temporary(name):
                label = name.partition("#")[0].rstrip("_")
                label = "value" if label in ("", "self") else label
                options = itertools.chain([label], (f"{label}{n}" for n in itertools.count(2)))
                renamed[name] = next(
                    option for option in options if is_name_available(option, used_names)
                )
                used_names.add(renamed[name])
    _rename_locals(block, renamed)


def _rename_locals(block: list[Statement], renamed: dict[str, str]) -> None:
    # Name nodes can be mutated in place: all references to a node mean the same variable.
    for node in traversal.collect_statements(block):
        for local in traversal.get_declared_locals(node):
            local.name = renamed.get(local.name, local.name)
        roots = (
            node.targets + node.values
            if isinstance(node, tree.Assign)
            else traversal.get_inputs(node)
        )
        for code in traversal.collect_expressions(roots):
            if isinstance(code, tree.Name):
                code.text = renamed.get(code.text, code.text)
