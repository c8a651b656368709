"""The single declaration of the package's public API.

`characters`, `tables` and `poise` are the declarations, written with `decorators` and
`value_types`. They are never executed: `parser` converts them to records. `luau` prints those as
documented functions that validate their arguments, and `typescript` as typings.
"""
