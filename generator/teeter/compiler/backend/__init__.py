"""Prints the IR as Luau or Lua 5.1."""
