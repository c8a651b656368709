--!strict
-- Holds the game's animation still through a hit-stop, and then eases back to it. No track is
-- touched, since a change of speed would not reach every peer.

local PoseWriter = require("./PoseWriter")

local EASE_SECONDS = 0.1

export type HeldAnimation = { Transforms: { CFrame }, Eased: number }

local function capture(layers: PoseWriter.PoseWriter): HeldAnimation
	local transforms = {}
	for place, layer in layers do
		transforms[place] = layer.Under or layer.Joint.Transform
	end
	return { Transforms = transforms, Eased = 0 }
end

--- Writes the held animation to each joint that does not have our pose on it.
local function writeTransforms(held: HeldAnimation, layers: PoseWriter.PoseWriter)
	for index, layer in layers do
		if not layer.Under then
			local transform = held.Transforms[index]
			layer.Joint.Transform = if held.Eased == 0
				then transform
				else transform:Lerp(layer.Joint.Transform, held.Eased)
		end
	end
end

--- In PreSimulation, before our pose is laid over it. Returns nil once there is nothing to hold.
local function play(
	last: HeldAnimation?,
	layers: PoseWriter.PoseWriter,
	isStill: boolean,
	seconds: number
): HeldAnimation?
	local held = if isStill and not (last and last.Eased == 0) then capture(layers) else last
	if not held then
		return nil
	end
	held.Eased = if isStill then 0 else math.min(1, held.Eased + seconds / EASE_SECONDS)
	writeTransforms(held, layers)
	return if held.Eased < 1 then held else nil
end

return table.freeze({ play = play, writeTransforms = writeTransforms })
