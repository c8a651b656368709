"""Runs the SelfTest place on an engine: Roblox Studio, or the r-engine emulator."""
